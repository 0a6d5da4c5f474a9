import sys

from .rebuilding import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["networks", "curves"])
