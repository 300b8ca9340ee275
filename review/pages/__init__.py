"""The server-rendered pages. Views only translate to the services in `review`."""
