import sys

if __name__ == "__main__":
    # Python puts the current folder first on the path, and it may be a stranger's pack.
    if not sys.flags.safe_path:
        del sys.path[0]

    from aidgen.cli import main

    main()
