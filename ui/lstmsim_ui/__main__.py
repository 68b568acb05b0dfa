import sys

from lstmsim_ui.cli.main import main

sys.exit(main())
