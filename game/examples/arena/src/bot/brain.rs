//! A bot's tick: sense, choose what to look at and where to go, and press the buttons.

use fyrox_muster::prelude::*;

use super::{
    Bot, Skill,
    aim::Aim,
    hands::{Hands, Kit},
    haunts::Haunts,
    lob::Lob,
    senses::Senses,
    tactics::{Situation, Tactics},
};
use crate::{Health, Soldier, SoldierInput, input};

/// Seconds from one look round to the next. Rays and checks of the footing wait for it.
pub(super) const GLANCE: f32 = 0.1;
/// It fires once it points this near to where it means to, in radians.
const TRIGGER_ANGLE: f32 = 0.06;
/// The same for a blow, which is wide.
const BLOW_ANGLE: f32 = 0.3;

/// The bot's own pawn on this tick.
pub(super) struct Me {
    pub pawn: ActorId,
    pub team: Option<Team>,
    pub feet: Vec3,
    /// With the look that the brain last asked for, which on a client the pawn has yet to take.
    pub eye: Eye,
    pub is_grounded: bool,
    /// Whether it neither stands, climbs nor swims, and so cannot change its course.
    pub is_flying: bool,
    /// The share of its health that is left.
    pub health: f32,
    /// Seconds since this life began. A client's world has no steady clock to offer.
    pub age: f32,
    /// Whether this is one of the ticks on which it looks round.
    pub is_glancing: bool,
}

pub(super) struct SoldierBrain {
    bot: Bot,
    /// The yaw of its input, which carries over from one life to the next as a person's does.
    yaw: f32,
    haunts: Haunts,
    life: Option<Life>,
}

/// All that it knows and means to do. It dies with the pawn.
struct Life {
    pawn: ActorId,
    skill: Skill,
    ticks: u32,
    /// Each bot glances on its own ticks, so that they do not all cast their rays at once. They are
    /// drawn, or the same side would always see the other first.
    phase: u32,
    aim: Aim,
    senses: Senses,
    tactics: Tactics,
    hands: Hands,
    lob: Lob,
}

impl SoldierBrain {
    pub fn new(bot: Bot) -> Self {
        Self {
            bot,
            yaw: 0.0,
            haunts: Haunts::default(),
            life: None,
        }
    }

    fn play(&mut self, ctx: &mut BrainContext<'_>) -> Option<SoldierInput> {
        let (world, pawn) = (ctx.world(), ctx.pawn()?);
        let body = world.state::<Soldier>(pawn)?;
        let offset = body
            .yaw_offset
            .filter(|_| world.game_state().allows_action(world.now()))?;
        let rate = world.now().rate;
        let glance = rate.ticks(GLANCE).max(1);
        self.life.take_if(|life| life.pawn != pawn);
        let life = self.life.get_or_insert_with(|| Life {
            pawn,
            skill: self.bot.skill_in(world),
            ticks: 0,
            phase: ctx.random().between(0.0..glance as f32) as u32,
            aim: Aim::new(self.yaw + offset),
            senses: Senses::default(),
            tactics: Tactics::default(),
            hands: Hands::default(),
            lob: Lob::default(),
        });
        life.ticks = life.ticks.saturating_add(1);

        let me = Me {
            pawn,
            team: world.player(ctx.me())?.team,
            feet: world.transform(pawn)?.position,
            eye: Eye {
                position: world.eye(pawn)?.position,
                direction: life.aim.direction(),
            },
            is_grounded: body.motor.grounded,
            is_flying: !(body.motor.grounded || body.motor.climbing || body.motor.swimming),
            health: Health::share(world, pawn).unwrap_or(1.0),
            age: rate.seconds(life.ticks),
            is_glancing: life.ticks.wrapping_add(life.phase).is_multiple_of(glance),
        };
        let input = life.act(ctx, &mut self.haunts, &me);
        self.yaw = input::wrapped(life.aim.yaw - offset);
        Some(input)
    }
}

impl Brain for SoldierBrain {
    type Input = SoldierInput;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> SoldierInput {
        let input = self.play(ctx).unwrap_or_default();
        SoldierInput {
            yaw: self.yaw,
            ..input
        }
    }
}

impl Life {
    fn act(&mut self, ctx: &mut BrainContext<'_>, haunts: &mut Haunts, me: &Me) -> SoldierInput {
        let (world, skill) = (ctx.world(), &self.skill);
        self.senses.update(ctx, skill, me);
        let (enemy, kit) = (self.senses.enemy(world, skill, me), Kit::of(world, me.pawn));
        // A carrier does not stop to throw.
        let mark = enemy.filter(|_| world.carried_by(ctx.me()).is_none());
        let lob = self.lob.direction(ctx, skill, me, mark);
        let now = Situation {
            skill,
            me,
            kit,
            enemy,
            is_throwing: lob.is_some(),
        };
        let stride = self.tactics.stride(ctx, &now, &mut self.senses, haunts);
        if me.is_glancing && !me.is_flying {
            haunts.note(me.feet);
        }

        let target = enemy.filter(|enemy| enemy.is_in_sight);
        let shot = target.map(|enemy| {
            let error = skill.aim_error * kit.unsteadiness();
            self.aim
                .unsteady(ctx, me, &enemy, kit.mark(world, me, &enemy), error)
        });
        let wanted = lob.or(shot).or_else(|| self.senses.alarm(skill, me));
        let wanted = wanted.or_else(|| enemy?.watch_from(me));
        let wanted = wanted.or_else(|| self.senses.ears.attention(me));
        let wanted = wanted.or(stride.direction.try_normalize());
        let wanted = wanted.or(self.tactics.gaze());
        let miss = wanted.map_or(f32::MAX, |wanted| self.aim.turn_to(wanted, skill, ctx.dt()));

        let target = target.filter(|_| lob.is_none());
        let melee = miss < BLOW_ANGLE && target.is_some_and(|enemy| kit.can_strike(me, &enemy));
        let is_aimed = miss < TRIGGER_ANGLE * kit.unsteadiness();
        let can_fire = |enemy| kit.can_fire(world, me, &enemy, self.aim.direction());
        let (right, ahead) = input::right_and_ahead(self.aim.yaw);
        SoldierInput {
            movement: Vec2::new(stride.direction.dot(right), stride.direction.dot(ahead)),
            pitch: self.aim.pitch,
            jump: stride.jump,
            crouch: stride.crouch,
            fire: is_aimed && !melee && target.is_some_and(can_fire),
            throw: miss < TRIGGER_ANGLE && lob.is_some() && self.lob.release(world, me),
            reload: enemy.is_none() && kit.is_low_on_rounds,
            melee,
            weapon: self.hands.wish(world, me, enemy),
            ..SoldierInput::default()
        }
    }
}
