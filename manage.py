#!/usr/bin/env python
from blackjack_site.cli import main

if __name__ == "__main__":
    main()
