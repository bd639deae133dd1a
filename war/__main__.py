import sys

from war.cli import main

sys.exit(main())
