"""HTTP, sockets, the site and the API reference. They translate, and decide nothing."""
