"""Invented pages whose every phrase has a known place, and the network that learns from them."""
