"""The builder of the *site*: a folder for any static host, in which the app runs in a browser.

- `assembly`: the steps of a build, and the site's files.
- `sources`: which of lifeedu's own files go into the site, and their fingerprint.
- `downloads`: what a build fetches. The folder `needs` pins each version.
- `cache`: the folder that keeps what was fetched or made, so that a second build needs no network.
- `programs`: running pip, Node and Python, with progress.
- `stamp`: the file that says which version a site is of.
- `kernel_compiler` and `in_pyodide`: two scripts that a build runs.

`bundles/web.py` builds a site to put online. `classroom/site.py` runs this package as a program, to build one
for a hub. Neither needs more than Python and pip. Read `assembly.py` first, and see docs/browser.md.
"""
