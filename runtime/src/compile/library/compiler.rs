//! Compiling the records that an arena uses into its library.

use super::*;

/// Gathers what an arena uses. Each record is compiled once, and its index follows from the order of asking alone.
/// Asking for a record that has been deleted gives `None`.
pub struct Compiler<'a> {
    pub plan: &'a Plan<'a>,
    pub scale: Scale,
    pub(in crate::compile) rules: RuleSet,
    pub(in crate::compile) library: Library,
    /// Monsters can summon each other in circles and long chains, so they wait here until all else is done.
    monsters: Vec<records::Monster>,
    /// So do the passives of status effects, which can give status effects.
    statuses: Vec<&'a records::StatusEffect>,
    pub(in crate::compile) wording: Wording,
}

impl<'a> Compiler<'a> {
    pub(in crate::compile) fn new(plan: &'a Plan<'a>) -> Compiler<'a> {
        Compiler {
            plan,
            scale: Scale::of(plan),
            rules: plan.rules().cloned().unwrap_or_default(),
            library: Library::default(),
            monsters: Vec::new(),
            statuses: Vec::new(),
            wording: Wording::of(plan.project),
        }
    }

    pub(in crate::compile) fn finish(mut self) -> (Library, Wording) {
        for place in 0.. {
            self.finish_the_monsters();
            let Some(status) = self.statuses.get(place).copied() else { break };
            self.library.statuses[place].passives = self.passives(&status.passives, &status.look);
        }
        (self.library, self.wording)
    }

    pub(in crate::compile) fn tooltips(&self) -> Tooltips<'_> {
        Tooltips::new(self.plan.project, &self.wording)
    }

    pub(in crate::compile) fn is_a_boon(&self, status: StatusId) -> bool {
        self.library[status].is_a_boon()
    }

    fn finish_the_monsters(&mut self) {
        while let Some(monster) = self.monsters.get(self.library.monsters.len()).cloned() {
            let species = Species {
                name: monster.name.clone(),
                look: self.graphic(&monster.look),
                tags: monster.own.tags.clone(),
                stats: self.monster_stats(&monster),
                abilities: monster.abilities.iter().filter_map(|ability| self.ability(*ability)).collect(),
                treasure: monster.treasure.and_then(|rule| self.treasure(rule)),
                passives: self.passives(&monster.passives, &monster.look),
                xp: monster.xp,
            };
            self.library.monsters.push(species);
        }
    }

    /// The place of a record, which `add` compiles and appends to its table if it has none yet.
    fn place<T: arena_content::Record>(
        &mut self,
        id: Ref<T>,
        add: impl FnOnce(&mut Self, &'a T) -> usize,
    ) -> Option<u32> {
        if !self.library.places.contains_key(&id.id) {
            let length = add(self, self.plan.project.get(id)?);
            self.library.places.insert(id.id, length as u32 - 1);
        }
        self.library.places.get(&id.id).copied()
    }

    pub fn graphic(&self, look: &Look) -> Graphic {
        Graphic::of(self.plan.project, look)
    }

    pub(in crate::compile) fn add_action(&mut self, action: Action) -> ActionId {
        self.library.actions.push(action);
        ActionId(self.library.actions.len() as u32 - 1)
    }

    pub(in crate::compile) fn add_role(&mut self, role: Role) -> RoleId {
        self.library.roles.push(role);
        RoleId(self.library.roles.len() as u32 - 1)
    }

    /// Kits have names of their own, and each is compiled once.
    pub(in crate::compile) fn kit(&mut self, record: &records::Kit) -> KitId {
        let known = self.library.kits.iter().position(|kit| kit.record.name == record.name);
        KitId(known.unwrap_or_else(|| {
            let kit = self.compile_kit(record);
            self.library.kits.push(kit);
            self.library.kits.len() - 1
        }) as u32)
    }

    /// Points a few cells apart, for monsters to march through.
    pub fn route(&mut self, points: Vec<Vec2>) -> RouteId {
        self.library.routes.push(points);
        RouteId(self.library.routes.len() as u32 - 1)
    }

    pub fn ability(&mut self, id: Ref<records::Ability>) -> Option<ActionId> {
        let add = |this: &mut Self, ability: &records::Ability| {
            let id = this.action(&ability.action, &ability.name, &ability.look);
            let tooltips = (1..=ability.ranks.count).map(|rank| this.tooltips().ability(ability, rank)).collect();
            let action = this.library.action_mut(id);
            (action.description, action.ranks, action.tooltips) =
                (ability.description.clone(), ability.ranks.clone(), tooltips);
            this.library.actions.len()
        };
        self.place(id, add).map(ActionId)
    }

    pub fn monster(&mut self, id: Ref<records::Monster>) -> Option<MonsterId> {
        self.place(id, |this, monster| {
            this.monsters.push(monster.clone());
            this.monsters.len()
        })
        .map(MonsterId)
    }

    /// A kind of monster that is no record's, for something of a mechanic's own that can be hit.
    pub fn prop(&mut self, monster: records::Monster) -> MonsterId {
        self.monsters.push(monster);
        MonsterId(self.monsters.len() as u32 - 1)
    }

    /// One entry for each monster in the rows.
    pub fn members(&mut self, rows: &[records::Members]) -> Vec<MonsterId> {
        rows.iter()
            .filter_map(|row| Some(std::iter::repeat_n(self.monster(row.monster)?, row.count as usize)))
            .flatten()
            .collect()
    }

    pub fn party(&mut self, id: Ref<records::Party>) -> Vec<MonsterId> {
        self.members(self.plan.project.get(id).map_or(&[], |party| &party.members))
    }

    pub fn status(&mut self, id: Ref<records::StatusEffect>) -> Option<StatusId> {
        let add = |this: &mut Self, status: &'a records::StatusEffect| {
            this.statuses.push(status);
            this.library.statuses.push(Status {
                name: status.name.clone(),
                look: this.graphic(&status.look),
                lasts: ticks(status.lasts).max(1),
                control: status.control,
                health_a_pulse: status.health_per_second as f32 * PULSE as f32 / TICKS_PER_SECOND as f32,
                shield: status.shield as f32,
                modifiers: Modifiers::from(&status.changes),
                conditions: Conditions {
                    is_silenced: status.silences || status.taunts,
                    is_taunted: status.taunts,
                    is_stealthed: status.hides,
                    is_revealed: status.reveals,
                },
                passives: Vec::new(),
            });
            this.library.statuses.len()
        };
        self.place(id, add).map(StatusId)
    }

    pub fn treasure(&mut self, id: Ref<records::TreasureRule>) -> Option<TreasureId> {
        let add = |this: &mut Self, rule: &records::TreasureRule| {
            let rows = rule
                .rows
                .iter()
                .map(|row| (row.weight, row.item.and_then(|item| Some((this.item(item)?, row.count)))))
                .collect();
            this.library.treasures.push(Treasure { draws: rule.draws, rows });
            this.library.treasures.len()
        };
        self.place(id, add).map(TreasureId)
    }

    pub fn item(&mut self, id: Ref<records::Item>) -> Option<ItemId> {
        let add = |this: &mut Self, item: &records::Item| {
            let usage = this.usage(item).unwrap_or(ItemUse::None);
            let (passives, tooltip) = (this.passives(&item.passives, &item.look), this.tooltips().item(item));
            let active = item.active.as_ref().map(|active| this.action(active, &item.name, &item.look));
            this.library.items.push(Item {
                passives,
                active,
                tooltip,
                id,
                record: item.clone(),
                look: this.graphic(&item.look),
                objection: this.rules.against_item(id, item),
                rationed: this.rules.rations(id, item),
                slot: item.slot(),
                usage,
            });
            this.library.items.len()
        };
        self.place(id, add).map(ItemId)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn usage(&mut self, item: &records::Item) -> Option<ItemUse> {
        Some(match &item.kind {
            ItemKind::Weapon(weapon) => ItemUse::Weapon {
                attack: self.action(&weapon.attack, &item.name, &item.look),
                charges: weapon.charges.unwrap_or(u32::MAX),
            },
            ItemKind::Armour(armour) => ItemUse::Armour {
                health: armour.health as f32,
                shield: armour.shield as f32,
                modifiers: Modifiers::from(&armour.changes),
            },
            ItemKind::Charm(charm) => ItemUse::Charm {
                health: charm.health as f32,
                shield: charm.shield as f32,
                modifiers: Modifiers::from(&charm.changes),
            },
            ItemKind::Consumable(consumable) => {
                ItemUse::Consumable(self.action(&consumable.action, &item.name, &item.look))
            }
            ItemKind::Pet(pet) => {
                ItemUse::Pet { monster: self.monster(pet.monster)?, back_after: ticks(pet.back_after) }
            }
            ItemKind::Mount(mount) => {
                ItemUse::Mount { speed: mount.speed.fraction(), remount_after: ticks(mount.remount_after) }
            }
            ItemKind::Piece(piece) => ItemUse::Piece { tall: piece.tall, placeable: piece.form.can_be_placed() },
            ItemKind::Valuable => ItemUse::None,
            _ => return None,
        })
    }
}
