"""Optional single sign-on with an OpenID Connect provider. See docs/single-sign-on.md."""
