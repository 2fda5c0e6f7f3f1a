### The words that the code of the example games asks for.

## Beside the ammunition

arena-reloading = Reloading…
weapon-rifle = Rifle
weapon-shotgun = Shotgun
weapon-marksman = Marksman
weapon-rockets = Rockets

## Beside a vehicle, and in one

arena-drive = Drive
arena-ride = Ride as gunner
arena-get-out = Get out

## Causes of death, in the kill feed

cause-rifle = rifle
cause-shotgun = shotgun
cause-marksman = marksman
cause-rocket = rocket
cause-grenade = grenade
cause-melee = melee
cause-buggy = buggy
cause-claws = claws
cause-fists = fists
cause-shove = shove
