"""Telling a player's sockets what has changed, through channel layers of our own.

Channels' in-memory layer sweeps every socket on each send. That of channels-redis fails new sockets
while Redis is down, and never tells the old ones that they have missed something.
"""
