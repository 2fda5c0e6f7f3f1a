### The default screens. A text that is too long shrinks a little, and is then cut short.

## On many screens

menu-back = Back
menu-cancel = Cancel
menu-close = Close
menu-done = Done
menu-ok = OK
menu-paste = Paste
menu-copied = Copied
menu-no-clipboard = No clipboard
menu-leave = Leave
menu-settings = Settings
menu-ping = { $milliseconds } ms

## The main menu

menu-play = Play
menu-play-note = Alone with bots, or with friends on the sofa
menu-host = Host
menu-host-note = Open a lobby that others can join
menu-host-password = With a password…
menu-join = Join
menu-join-note = By an address or an invite
menu-search = Search the LAN
menu-search-note = Find games on your local network
menu-settings-note = Name, display, sound and keys
menu-quit = Quit
menu-quit-note = Back to the desktop
menu-version = Version { $version }
menu-playing-as = Playing as { $name }

## Joining

menu-join-title = Join a game
menu-join-heading = Where is the game?
menu-join-help = Paste the invite from the host's lobby, or type an address such as 192.168.1.20:7777.
menu-join-address = Address or invite
menu-join-password = Password, if the game has one
menu-connect = Connect

## Passwords

menu-password = Password
menu-password-host-title = Host with a password
menu-password-host-text = Only players who type it can join. It is not part of the invite, so tell them yourself.
menu-password-join-title = This game needs a password
menu-password-join-text = Ask the host for it. A server that takes tickets cannot be joined from here.
menu-password-wrong = That password was not accepted.

## Searching the local network

menu-search-title = Games on your network
menu-search-host = HOST
menu-search-map = MAP
menu-search-game-type = GAME TYPE
menu-search-players = PLAYERS
menu-search-ping = PING
menu-search-again = Search again
menu-searching = Searching…
menu-search-none = No games found
menu-search-none-help = A firewall can hide a host. Ask for their invite, and join by that.
menu-search-failed = Cannot search

## Waiting

menu-joining = Joining
menu-connecting = Connecting…
menu-loading = Loading

## The settings

menu-tab-player = Player
menu-tab-display = Display
menu-tab-sound = Sound
menu-name = Your name
menu-name-note = Other players see this. Guests on your sofa get it with a number.
menu-name-note-in-session = A new name counts from the next game that you join or host.
menu-sensitivity = Sensitivity
menu-inverted-look = Inverted look
menu-third-person = Third-person camera
menu-field-of-view = Field of view
menu-language = Language
menu-language-system = As the system
menu-fullscreen = Fullscreen
menu-resolution = Resolution
menu-resolution-default = Default
menu-quality = Quality
menu-quality-automatic = Automatic
menu-quality-low = Low
menu-quality-medium = Medium
menu-quality-high = High
menu-vsync = VSync
menu-vsync-note = A change of VSync counts from the next time that the game starts.
menu-volume = Master volume
menu-volume-effects = Effects
menu-volume-announcer = Announcer
menu-volume-menus = Menus

## The keys

menu-keys-action = ACTION
menu-keys-key = KEY
menu-keys-gamepad = GAMEPAD
menu-keys-clash = { $key } (used twice)
menu-keys-reset = Reset keys
menu-keys-were-reset = Every key is back where it was at first.
menu-keys-press = Press a key or a mouse button
menu-keys-keep = Escape, or B on a gamepad, keeps the one that it has
menu-keys-moved = { $action } has moved to { $key }.
menu-pad-south = A
menu-pad-east = B
menu-pad-west = X
menu-pad-north = Y
menu-pad-left-shoulder = Left shoulder
menu-pad-right-shoulder = Right shoulder
menu-pad-left-trigger = Left trigger
menu-pad-right-trigger = Right trigger
menu-pad-left-stick = Left stick
menu-pad-right-stick = Right stick
menu-pad-select = Select
menu-pad-up = D-pad up
menu-pad-down = D-pad down
menu-pad-left = D-pad left
menu-pad-right = D-pad right

## The keyboard on the screen

menu-keyboard-shift = Shift
menu-keyboard-space = Space
menu-keyboard-erase = Erase
menu-keyboard-hint = A: type      B: erase      Start: done

## The lobby

menu-lobby = Lobby
menu-lobby-local = Only players at this machine
menu-invite = INVITE
menu-invite-copy = Copy invite
menu-results = Results
menu-start = Start
menu-start-anyway = Start anyway
menu-start-flawed = Fix the rules to start
menu-start-waiting = Waiting for the host to start
menu-guests-join = Press Start on another gamepad to join
menu-guests-steer = Guests: left and right pick a side, down watches, up plays, B leaves
menu-guests-steer-classes = Guests: left and right pick a side, A a class, down watches, up plays, B leaves
menu-chat = CHAT
menu-chat-prompt = Say something
menu-maps = MAP
menu-game-types = GAME TYPE
menu-host-picks = The host picks
menu-badge-edited = EDITED
menu-badge-custom = CUSTOM
menu-not-for-map = Not for this map
menu-switch-title = Switch to { $name }?
menu-switch-text = Your changes to the rules are not saved, and will be lost.
menu-switch-yes = Yes, switch
menu-broken-files =
    { $count ->
        [one] 1 file does not load
       *[other] { $count } files do not load
    }
menu-broken-files-title = Custom games that do not load
menu-broken-files-folder = In { $folder }:

## The roster

menu-players = PLAYERS
menu-side-everyone = Free-for-all
menu-side-watching = Watching
menu-side-join = Join
menu-side-play = Play
menu-side-watch = Watch
menu-side-you = You
menu-side-picked = Picked at random
menu-add-bot = + Bot
menu-badge-kick = KICK
menu-badge-bot = BOT
menu-badge-host = HOST
menu-badge-local = P{ $number }
menu-kick-title = Kick { $name }?
menu-kick-text = This frees their seat.
menu-kick-yes = Kick
menu-fill = Fill with bots
menu-fill-shown = Fill with bots: { $size }
menu-fill-in-all = { $count } in all
menu-fill-a-side = { $count } a side

## The rules, in short

menu-goal-rounds = { $count } rounds
menu-goal-wins =
    { $count ->
        [one] First to win a round
       *[other] First to win { $count } rounds
    }
menu-goal-team-wins =
    { $count ->
        [one] First team to win a round
       *[other] First team to win { $count } rounds
    }
menu-goal-time = Best score in { $time }
menu-goal-score = First to { $score }
menu-goal-team-score = First team to { $score }
menu-goal-together = Win or lose together
menu-goal-together-score = Reach { $score } together
menu-seconds = { $seconds } s
menu-minutes = { $minutes } min
menu-minutes-seconds = { $minutes } min { $seconds } s
menu-changes =
    { $count ->
        [one] 1 change
       *[other] { $count } changes
    }
menu-changes-from =
    { $count ->
        [one] 1 change from { $name }
       *[other] { $count } changes from { $name }
    }
menu-change-removed = Removed
menu-summary-teams = Teams
menu-summary-rounds = Rounds
menu-summary-lives = Lives
menu-summary-goal = Score to win
menu-summary-time = Time limit
menu-summary-respawn = Respawn
menu-summary-tie = Tie
menu-summary-friendly-fire = Friendly fire
menu-rules-edit = Edit rules
menu-rules-read = All rules

## All the rules

menu-rules = Rules
menu-rules-general = General
menu-rules-host-note = Everyone in the lobby sees your changes
menu-rules-guest-note = Only the host can change them
menu-rules-hint = Left, right: change      Enter or A: type, reset      Escape or B: back
menu-rules-conditions = WHEN ALL OF THESE HOLD
menu-rules-effects = THEY GET
menu-logic-when = WHEN
menu-logic-if = IF
menu-logic-and = AND
menu-logic-do = DO
menu-logic-then = THEN
menu-logic-add-condition = + Add a condition
menu-logic-add-action = + Add an action
menu-logic-field = A word, and what it takes
menu-logic-pick = Pick a word on the left, or type one.
menu-logic-default = { $takes }. Left out: { $value }
menu-rules-add = + Add to { $list }
menu-rules-count = { $list }: { $count } in all
menu-rules-remove = Remove…
menu-rules-remove-yes = Remove
menu-rules-remove-help = This removes it from its list, with all of its rules.
menu-rules-value = Value
menu-rules-reset = Reset
menu-rules-reset-to = Reset to { $value }
menu-rules-reset-all = Reset all
menu-rules-reset-title = Reset every rule?
menu-rules-reset-text = Your changes are lost.
menu-rules-reset-yes = Yes, reset
menu-rules-color = A colour such as #ff8800
menu-rules-rows = It has { $count } of at most { $most }
menu-rules-in-map = The map's own: { $value }
menu-rules-in-base = In { $name }: { $value }
menu-rules-tags = { $map } has: { $tags }
menu-badge-check = CHECK
menu-badge-removed = SOME REMOVED
menu-badge-fatal = CANNOT WORK
menu-badge-doubtful = SEE CHECKS
menu-checks = CHECKS
menu-checks-pass = These rules work on { $map }.
menu-checks-more = and { $count } more
menu-unsupported = { $map } does not support { $name }: { $cause }
menu-unsupported-rules = { $map } does not support these rules: { $cause }

## Custom games

menu-save-as = Save as…
menu-save = Save
menu-save-title = Save as a custom game
menu-save-name = Name
menu-save-description = Description, if you like
menu-save-new-name = My Game
menu-save-name-from = My { $name }
menu-save-folder = Custom games are files in this folder. Put a friend's there to play it.
menu-save-copy-folder = Copy folder's path
menu-save-copy-file = Copy file's path
menu-save-no-home = This user has no home folder. Name a folder in MUSTER_CUSTOM_GAMES.
menu-replace-title = Replace the one that is there?
menu-replace-text = You have a custom game of that name already:
menu-replace-yes = Replace
menu-replace-no = Keep it
menu-saved = Saved
menu-saved-text = It is listed with the other game types whenever you host. To share it, send this file to a friend, who puts it in the same folder of theirs.
menu-delete = Delete…
menu-delete-title = Delete { $name }?
menu-delete-text = Its file is removed from this machine. That cannot be undone.
menu-delete-yes = Yes, delete

## Choosing a class

menu-class-is = Class: { $class }
menu-class-title = Choose a class
menu-class-full = FULL
menu-class-limit = AT MOST { $count }
menu-class-later = You change when you next spawn
menu-class-hint = Number, wheel, or left and right: your next class
menu-class-pad-hint = Left and right: your next class

## The pause menu

menu-pause-note = The match goes on
menu-resume = Resume
menu-changed-rules = Changed rules
menu-changed-from = Changes from { $name }
menu-switch-team = Switch to { $team }
menu-end = End match
menu-end-title = End the match?
menu-end-text = Everyone goes back to the lobby.
menu-end-yes = Yes, end it
menu-leave-title = Leave the game?
menu-leave-as-host = You are the host, so this ends the game for everyone.
menu-leave-to-menu = Everyone at this machine goes back to the main menu.
menu-leave-program = This closes the game for everyone at this machine.
menu-leave-yes = Yes, leave

## Notices

menu-refused = Could not join
menu-unreachable = Could not connect
menu-kicked = Removed from the game
menu-connection-lost = Connection lost
menu-ended = The game has ended
menu-cannot-host = Could not open a lobby
menu-settings-damaged = Check your settings file
menu-machine-full = Four players is the most that one machine can have
menu-guest-refused = A guest could not join: { $cause }
menu-guest-removed = { $name } was removed from the game

## Errors, which are recognised by their English

message-no-port = the address has no port; write it as host:port
message-bad-port = the port must be a number from 1 to 65535
message-bad-host = the host is not a name or an address; an IPv6 address goes in brackets, as in [::1]:7777
message-bad-fingerprint = the fingerprint must be 64 hexadecimal digits; copy the whole invite
message-cannot-listen = cannot listen on { $address }: { $cause }
message-in-session = this machine is in a game already
message-no-session = this machine is not in a game
message-not-host = only the host can do that
message-settings-no-home = the settings cannot be saved: this user has no home folder
message-settings-not-saved = the settings cannot be saved in { $file }: { $cause }

## Waiting out a broadcast delay

menu-broadcast = Spectating
menu-broadcast-starts = The broadcast starts in { $seconds }
menu-broadcast-why = This server shows spectators the match late, so that they cannot tell the players what they see.

## The list of replays

menu-replays = Replays
menu-replays-length = LENGTH
menu-replays-recorded = RECORDED
menu-replays-cut = CUT SHORT
menu-replays-minutes =
    { $count ->
        [0] Just now
        [one] A minute ago
       *[other] { $count } minutes ago
    }
menu-replays-hours =
    { $count ->
        [one] An hour ago
       *[other] { $count } hours ago
    }
menu-replays-days = { $count } days ago
menu-replays-none = No replays yet
menu-replays-none-help = Turn recording on and play a match, or put a replay in the folder named below.
menu-record-replays = Record my matches

## Watching a replay. The keys are where they are on an American keyboard.

menu-replay = Replay
menu-replay-paused = Paused
menu-replay-failed = Cannot play the replay
menu-replay-player-view = Player's view
menu-replay-chase = Chase camera
menu-replay-free = Free camera
menu-replay-keys = Space pause  ·  Arrows seek, speed  ·  < > step  ·  B N marks  ·  Q E player  ·  C camera  ·  WASD, right mouse fly
menu-replay-pad = A pause  ·  D-pad seek, speed  ·  Triggers step  ·  X B marks  ·  Shoulders player  ·  Y camera  ·  Sticks fly
menu-replay-someone = Someone
menu-replay-kill = { $killer } killed { $victim }
menu-replay-death = { $victim } died
menu-replay-round = End of round { $number }
menu-replay-objective =
    { $action ->
        [taken] { $objective } taken
        [dropped] { $objective } dropped
        [returned] { $objective } returned
        [captured] { $objective } captured
        [contested] { $objective } contested
        [lost] { $objective } lost
        [planted] { $objective } planted
        [defused] { $objective } defused
        [detonated] { $objective } detonated
        [delivered] { $objective } delivered
        [thrown] { $objective } thrown
       *[other] { $objective }
    }
