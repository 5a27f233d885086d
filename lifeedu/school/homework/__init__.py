"""Setting work and handing it in. Both are done with files, so there is no server and no account.

- `assignment`: an *assignment* is the file in which a teacher sets work.
- `handin`: a *hand-in* is the file that a pupil sends back. It holds their journal.
- `attachments`: an *attachment* is a picture of any other work, which a pupil adds to their hand-in.
- `receipts`: a *receipt* says that a live class has the answers already, so no hand-in is needed.
- `presets` has work that is ready to set, and `workload` says how much there is to do.
- `names` tidies and compares pupils' names.
- `old_files` and `upgrade` turn the files of releases 1 and 2 into journals.

Read `assignment.py` first, and then `handin.py`.
"""
