"""`arsketch serve`: the app in a browser. The page sends pictures and actions, and shows what comes back.

- `server` starts everything, and lends the main thread to OpenGL. `transport/` has the sockets and their guard.
- `pages` and `api` are the routes. `static/` and `templates/` are the page itself.
- `visitors` holds a `Visitor` for each page that shows models: a `Session` on the shared `Engine`.
- `scheduling` decides whose work runs first, and `limits` how much of it is accepted.
"""
