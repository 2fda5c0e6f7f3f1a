### The menu widgets that a game's own screens are made of. They share their other words with the default screens.

## Buttons that have no caption

screens-join-team = Join { $team }
screens-add-bot = Add a bot
screens-add-bot-to-team = Add a bot to { $team }

## Texts

screens-status-idle = Not in a game
screens-status-reconnecting = Reconnecting…
screens-status-hosting = You are the host
screens-loading-reading = Reading the map
screens-loading-baking = Finding the ways through it
screens-loading-travelling = Waiting for the server
screens-loading-showing = Setting the scene

## Lists

screens-player-bot = Bot
screens-player-host = Host
screens-lan-game = { $game }, { $map }, { $players } / { $seats }
