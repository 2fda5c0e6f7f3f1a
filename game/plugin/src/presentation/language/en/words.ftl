# What this language calls itself, in the list of languages.
language-name = English

## The values of rules

value-none = None
value-on = On
value-off = Off
# The name of a rule, inside a sentence.
value-quoted = “{ $text }”

## Teams that the rules have not named

team-red = Red
team-blue = Blue
team-green = Green
team-yellow = Yellow
team-purple = Purple
team-orange = Orange
team-cyan = Cyan
team-pink = Pink

## What Use does to an objective

use-capture = Capture
use-take = Pick up
use-deliver = Deliver
use-plant = Plant
use-defuse = Defuse
use-throw = Throw

## Causes of death, in the kill feed

cause-zone = outside the zone
cause-fall = fall
cause-hazard = hazard
cause-crushed = crushed

## What Use would do, in its prompt

use-button = Use
use-open = Open
use-close = Close

## Keys. Any other can be added by its English name: key-numpad-enter

key-left-mouse = Left Mouse
key-right-mouse = Right Mouse
key-middle-mouse = Middle Mouse
key-back-mouse = Back Mouse
key-forward-mouse = Forward Mouse
key-wheel-up = Wheel Up
key-wheel-down = Wheel Down
key-space = Space
key-tab = Tab
key-enter = Enter
key-backspace = Backspace
key-caps-lock = Caps Lock
key-left-shift = Left Shift
key-right-shift = Right Shift
key-left-control = Left Control
key-right-control = Right Control
key-left-alt = Left Alt
key-right-alt = Right Alt
key-up-arrow = Up Arrow
key-down-arrow = Down Arrow
key-left-arrow = Left Arrow
key-right-arrow = Right Arrow

## What Muster's own keys do

action-forward = Forward
action-back = Back
action-left = Left
action-right = Right
action-use = Use
action-scoreboard = Scoreboard
action-network-graphs = Network graphs
action-watch-the-next-player = Watch the next player
action-free-camera = Free camera

## The network graphs, which have about 35 letters to a line

net-reconnecting = Connection lost. Reconnecting…
net-ping = Ping
net-loss = Loss
net-in = In
net-out = Out
net-corrections = Corrections
net-milliseconds = { $value } ms
net-percent = { $value }%
net-rate = { $value } kB/s
net-corrected = { $count } · { $metres } m
net-misprediction = Last misprediction: tick { $tick }
net-no-misprediction = No misprediction
message-clock-behind = the clock, which had not reached this tick
