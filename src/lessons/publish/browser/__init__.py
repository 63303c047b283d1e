"""Lets readers edit and run a page's code.

While a page is built, `watch` records what each block uses and changes, `steps` decides which
blocks the browser can run, and `site` publishes them with the `runtime`. In the reader's browser,
`session` runs a block after the earlier ones that it `needs`.
"""
