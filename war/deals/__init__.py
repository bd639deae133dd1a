"""From typed hands and files to a deal, and from a game to the files that reopen as it.

A file goes through `text`, `rows` and `layouts` (or `json_deal`), and then `counts`, under `dealfile`.
Typed hands need only `text` and `counts`, under `notation`. Both take their cards from `grammar`.
"""
