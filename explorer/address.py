"""Where the page is, unless the user says otherwise. Commands import this before anything heavy."""

HOST, PORT = "127.0.0.1", 5006
DEFAULT_PAGE = f"http://{HOST}:{PORT}/"
