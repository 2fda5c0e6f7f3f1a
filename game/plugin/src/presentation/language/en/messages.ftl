### Errors and reasons. The English of each is what the program recognises it by.
### $cause is another of these, $team a team's name, and $words what a person typed.

## Being turned away

message-version-mismatch = the server runs { $version }, which is not this version
message-content-mismatch = the map `{ $map }` or its prefabs are missing here, or differ from the server's
message-server-full = the server is full
message-spectators-full = the server has no room for another spectator
message-authorization-failed = authorization failed: the password or the ticket is missing, wrong or out of date
message-authorization-timed-out = authorization timed out
message-no-controller = the server could not create a controller for you
message-banned = you are banned from this server

## Why a session ended

message-left = you left the game
message-server-ended = the host ended the game
message-refused = could not join: { $cause }
message-kicked = you were removed from the game
message-kicked-by-host = you were removed from the game: the host kicked you
message-kicked-with-words = you were removed from the game: { $words }
message-replaced = you have joined from somewhere else
message-unreachable = could not reach the server: { $cause }
message-connection-lost = the connection was lost: { $cause }
message-cannot-ask = the request to join cannot be sent: { $cause }
message-ticket-needs-invite = a ticket needs a whole invite: anyone could answer at a bare address and take it

## The connection

message-no-answer = { $address } does not answer; check the address, and that UDP gets through
message-silent = it does not answer
message-cannot-look-up = cannot look up { $host }: { $cause }
message-no-address = { $host } has no address
message-wrong-fingerprint = the server's fingerprint is { $actual }, but the invite is for { $expected }; ask for a new invite
message-closed-by-peer = the other end closed the connection
message-closed-by-server = the server closed the connection
message-timed-out = the connection timed out
message-overloaded = the connection was dropped for passing a limit of size, rate or backlog
message-connection-failed = the connection failed: { $cause }
message-dropped = the server dropped this client: { $cause }
message-unreadable = the server sent a message that cannot be read
message-fallen-behind = this machine has fallen too far behind the server

## A request that is declined

message-too-fast = not so fast
message-no-seat = there is no free seat
message-cannot-switch = you cannot change sides here
message-class-closed = that class is not open to you
message-class-full = that class is full

## The lobby

message-not-in-lobby = that can be done only in the lobby
message-no-lobby = this server has no lobby
message-unknown-game-type = there is no game type `{ $name }`
message-unknown-map = there is no map `{ $map }`
message-rules-too-large = the rules take more than { $limit } KiB. Remove some rows
message-list-full = the lobby has no room for more custom games. Remove some
message-stem-taken = another game type is called `{ $name }`. Rename the file
message-seats-taken = every seat is taken
message-index-in-use = the player index { $number } is in use
message-no-such-player = there is no player { $number }
message-no-such-team = the rules have no team { $number }
message-team-closed = team { $number } cannot be chosen now
message-controller-failed = the controller could not be made: { $cause }
message-too-many-players = `{ $map }` has room for { $seats } players, not { $count }
message-too-many-spectators = `{ $map }` has room for { $seats } spectators, not { $count }
message-player-lacks-map = { $words } lacks `{ $map }`, or has another version of it

## What a map lacks for a game type

message-too-few-starts = it needs { $least } starts, and the map has { $starts }
message-team-without-starts = the { $team } team has no start
message-no-tagged-node = the map has no node tagged `{ $tag }`
message-no-prefab-to-spawn = the map cannot spawn a prefab named `{ $name }`
message-no-zone = the map has no Zone tagged `{ $tag }`
message-too-few-zones = the map has no set of { $least } Zones tagged `{ $tag }` (it has { $count })
message-too-few-checkpoints = the map has no set of { $least } Checkpoints tagged `{ $tag }` (it has { $count })
message-no-objective = the map has no objective tagged `{ $tag }`
message-no-item = the map has no Item tagged `{ $tag }`
message-no-item-for-team = the map has no Item tagged `{ $tag }` for the { $team } side
message-no-neutral-item = the map has no Item tagged `{ $tag }` that is on no team's side
message-no-destination = the map has no Destination tagged `{ $tag }`
message-no-destination-for-team = the map has no Destination tagged `{ $tag }` for the { $team } side

## Custom games and their files

message-needs-name = it needs a name
message-name-shipped = “{ $words }” comes with the game. Choose another name
message-file-exists = { $file } is there already
message-in-file = { $file }: { $cause }
message-file-namesake = another game type's file has this name. Rename it
message-file-name = its name has characters that cannot be shown. Rename it
message-too-many-files = only { $count } custom games are listed. Remove some
message-cannot-read = cannot be read: { $cause }
message-cannot-write = cannot be written: { $cause }
message-file-too-large = is too large. The limit for a game type is { $limit } KiB.
message-file-encoding = is not UTF-8 text. Save the file again with the encoding UTF-8.
message-file-syntax = `{ $words }` is not valid TOML: { $cause }
message-file-newer = has format { $format }, which is newer than this build's format { $known }. Update the game to use it.

## Replays

message-replay-cut-short = the replay was cut short
message-replay-map-changed = the map has changed since this was recorded, so things may not line up
message-replay-missing-prefab = the map no longer has `{ $name }`, which is left out
message-replay-damaged-after = the replay is damaged after tick { $tick }
message-replay-unreadable = the replay { $file } cannot be read: { $cause }
message-replay-unplayable = the replay cannot be played: { $cause }
message-replay-no-map = the replay is of the map `{ $map }`, which this game does not have
message-not-a-replay = it is not a replay
message-replay-newer = it was recorded by a newer version of the game (replay format { $number })
message-replay-too-large = it is larger than { $number } MiB
message-replay-damaged = it is damaged: { $part } cannot be read
message-replay-empty = it was cut short before anything was recorded
