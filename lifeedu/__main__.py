from lifeedu.cli import main

raise SystemExit(main())
