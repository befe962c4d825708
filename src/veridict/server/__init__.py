"""HTTP and WebSocket. A route checks a permit, calls the service and shapes the answer."""
