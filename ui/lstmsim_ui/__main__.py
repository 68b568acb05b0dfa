import sys

from lstmsim_ui.cli import main

sys.exit(main())
