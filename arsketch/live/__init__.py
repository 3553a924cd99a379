"""The live app: sources, the state machine, on-screen text, the window and the recorder."""
