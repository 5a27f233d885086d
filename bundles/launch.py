"""What both programs of the download run."""

import sys

from lifeedu.labs.coding.child import serving

if sys.argv[1:2] == [serving.FLAG]:
    serving.serve()

from lifeedu.cli import main

raise SystemExit(main())
