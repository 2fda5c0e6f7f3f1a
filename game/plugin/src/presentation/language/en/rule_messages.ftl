### What is wrong with rules. The English of each is what the program recognises it by.
### $rule is the name of a rule. So is a key in backticks: leave it as it is.

## Rules that cannot work together

message-no-points-for-player = { $rule } is { $goal }, but nothing that can happen gives a player points. Give some in `scoring`, or set the goal to 0.
message-no-points-for-team = { $rule } is { $goal }, but nothing that can happen gives a team points. Give some in `scoring`, or set the goal to 0.
message-no-end = { $rule } is 0, and there is no time limit and no way to knock players out, so the match has no way to end. Set a goal, `time_limit_seconds` or `flow.lives`.
message-always-tied = { $rule } is "{ $choice }", but no score can change, so the match has no way to end. Give points in `scoring`, or allow a draw.
message-rounds-without-points = { $rule } is more than 1 and players change teams, so the match goes to the player with the most points, but nothing gives a player any. Give some in `scoring`, or play 1 round.
message-needs-time-limit = { $rule } does nothing without a time limit. Set `time_limit_seconds`.
message-team-cannot-win = { $rule } names a team, but `won_by` says that a player wins. Change one of the two.
message-needs-rounds = { $rule } needs rounds, since a player who is out comes back only in the next. Set `flow.rounds`: 1 is a single round.
message-too-few-rounds = { $rule } is { $wins }, but `flow.rounds` is { $rounds }, so nobody can win that many. Raise `flow.rounds`.
message-nothing-to-swap = { $rule } does nothing without teams and at least 2 rounds. Set `teams` and `flow.rounds`.
message-no-next-round = { $rule } is "{ $choice }", but there are no rounds, so a late joiner never plays. Set `flow.rounds`.
message-death-costs-nothing = { $rule } is "{ $choice }", but a death costs no life and changes no team, so it does nothing. Set `flow.lives`, or a team's `on_death`.
message-nobody-knocked-out = { $rule } ends a round only when players leave, since no death knocks anyone out. Set `flow.lives`, or a team's `on_death`.
message-unused-teams = { $rule } is { $teams }, so not all of the { $tables } tables in `team` are used. Raise it, or remove some.
message-all-picked = { $rule } leaves nobody to pick from, since every team is picked. Set it to 0 for one of them.
message-team-namesake = { $rule } is "{ $words }", and so is another team's. Rename one.
message-same-team = { $rule } names the same team, so it does nothing. Name another.
message-no-ally = { $rule } is no other team's, so it has no ally. Give another team the same.
message-all-allied = { $rule } is every team's, so nobody has an opponent. Add a team, or take one out of it.
message-class-unnamed = { $rule } is empty. Give the class a name.
message-class-namesake = { $rule } is "{ $words }", and so is another class's. Rename one.
message-classes-all-limited = { $rule } all have a limit, so a player may be left without one. Give each team a class whose limit is 0.
message-unknown-class = { $rule } names the class "{ $words }", but there is none of that name. Add it to `classes`.
message-no-zone-tag = { $rule } is empty, so the other rules for zones do nothing. Give the tag of the map's Zones.
message-no-item-tag = { $rule } is empty, so the other rules for items do nothing. Give the tag of the map's Items.
message-zone-moves-too-soon = { $rule } is no less than `zones.move_seconds`, so a zone moves before anyone has it. Lower it.
message-captured-by-use = { $rule } does nothing, since zones are captured by holding Use. Set it or `zones.use_seconds` to 0.
message-nowhere-to-plant = { $rule } does nothing, since there is nowhere to plant an item. Set `items.bring_to`.
message-defused-too-late = { $rule } is no less than `items.fuse_seconds`, so nobody can defuse an item in time.
message-useless-items = { $rule } is empty and carrying gives no points, so the items are of no use. Set it, or `scoring.carry`.
message-no-carrier = { $rule } applies to nobody, since there are no items. Set `items.tag`.
message-reached-by-winning = { $rule } is reached only by winning, at { $goal } points. Lower it, or raise `score_goal`.
message-no-teams = { $rule } names the team "{ $words }", but there are no teams. Set `teams`.
message-unknown-team = { $rule } names the team "{ $words }", but the teams are { $teams }.
message-unknown-team-like = { $rule } names the team "{ $words }", but the teams are { $teams }. Did you mean `{ $nearest }`?
message-no-event = { $rule } is empty, so the rule never runs. Name an event, such as "dies".
message-no-player = { $rule } is about `player`, but the event has none. Name others, or put "each everyone" before it.
message-no-such-team = { $rule } names `{ $name }`, but no team is called that. Write # before a player's tag, and @ before a node's.
message-no-such-team-like = { $rule } names `{ $name }`, but no team is called that. Did you mean `{ $nearest }`? Write # before a player's tag, and @ before a node's.
message-no-such-blank = { $rule } has "{ $words }" in braces, but no team is called that. For the player's name, write { $example }.
message-tag-never-given = { $rule } names the tag "{ $words }", which no rule gives. Unless the map or the game does, nobody has it.
message-tag-never-given-like = { $rule } names the tag "{ $words }", which no rule gives. Unless the map or the game does, nobody has it. Did you mean `{ $nearest }`?
message-variable-never-set = { $rule } reads the variable "{ $words }", which no rule sets. Unless the map or the game does, it is always 0.
message-variable-never-set-like = { $rule } reads the variable "{ $words }", which no rule sets. Unless the map or the game does, it is always 0. Did you mean `{ $nearest }`?
message-variable-twice = { $rule } is also an earlier row's. Remove one.
message-variable-without-teams = { $rule } is a team's, but there are no teams. Make it a player's, or set `teams`.
message-too-few-seats = { $rule } is { $fewest }, but there are { $seats } seats. Lower it.

## A value that a rule does not take

message-must-be = { $rule } must be { $allowed }, but is { $found }.
message-must-be-like = { $rule } must be { $allowed }, but is { $found }. Did you mean `{ $nearest }`?
message-unknown-key = `{ $key }` is not a known key. The keys are: { $keys }.
message-unknown-key-like = `{ $key }` is not a known key. Did you mean `{ $nearest }`? The keys are: { $keys }.
message-no-own-rules = `{ $key }` is not a known key. This game has no rules of its own.
message-key-of-table = `{ $key }` is not a known key here. It belongs under [{ $table }], as `{ $belongs }`.
message-key-of-top = `{ $key }` is not a known key here. It belongs at the top of the file, above the first table.
message-repeated-key = `{ $key }` is already given as `{ $first }`, and letter case does not count. Remove one of the two.
message-missing-name = `{ $key }` is missing. Add it at the top of the file: name = "My Game Type"
message-not-a-list = { $rule } does not name a list, or a row of one.
message-no-such-row = { $rule } is past the end of its list, which has { $rows } rows. They are numbered from 0.
message-bad-clause = { $rule } has a mistake in "{ $clause }". { $cause }
message-found-text = the text "{ $words }"

## What a rule takes

message-takes-switch = true or false
message-takes-whole-number = a whole number from { $min } to { $max }
message-takes-whole-at-least = a whole number, finite and at least { $min }
message-takes-whole-at-most = a whole number, finite and at most { $max }
message-takes-number = a number from { $min } to { $max }
message-takes-at-least = a number, finite and at least { $min }
message-takes-at-most = a number, finite and at most { $max }
message-takes-any-number = a finite number
message-takes-team-count = 0 or false for a free-for-all, 2 to { $max }, or true for 2
message-takes-text = text
message-takes-quoted-text = text in quotes
message-takes-some-text = text that is not blank
message-takes-some-quoted-text = text in quotes that is not blank
message-takes-word = plain text of up to { $count } letters
message-takes-team = the name of a team
message-takes-class = the name of a class
message-takes-color = a colour such as "#ff8800", or ""
message-takes-points = a whole number from -1000 to 1000, or one for each: { "{ player = 2, team = 0 }" }
message-takes-event = an event
message-takes-condition = a condition
message-takes-action = an action
message-takes-variable = "match.NAME", "team.NAME" or "player.NAME"
message-takes-list = a list in square brackets
message-takes-table = a table
