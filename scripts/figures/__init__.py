"""The manual's figures on real input, measured again.

To add one, write `figure_NAME.py` here with a function `measure(bench)`. It yields a `Quote` for each
sentence or table row that holds the figure, with the measured values filled in. The run fails unless the
page has those words. A new input is a line in `packages.json`: an npm package and its tarball's SHA-256.
"""
