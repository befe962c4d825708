"""What a server does, apart from HTTP: the API, the web app and the workers all call this."""
