import sys

from neighborlab.cli import main

sys.exit(main())
