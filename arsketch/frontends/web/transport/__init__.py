"""How requests reach the app: sockets, the certificate, and who is let in."""
