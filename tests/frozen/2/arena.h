// Arena Studio's matches, for any language that can call C. docs/embedding.md is the guide.
//
// Errors: every call that can fail gives an ArenaStatus, and arena_error() then says why. A call that fails leaves
// its outputs alone and changes nothing. A null pointer is an error, but for the functions that free.
//
// Ownership: you own each ArenaBundle and ArenaMatch, and free it once. A match does not need its bundle to stay.
// Text and arrays that you pass are copied. Those that you are given are the library's: a bundle's last until it is
// freed, and a match's until the same function is next called on that match, or it is freed. All text is UTF-8, and
// none that you are given is null.
//
// Threads: any number may use a bundle at once. A match may be used from any thread, by one at a time.
//
// Units: places are in cells from the map's top left, and a step is a twentieth of a second.
//
// Later releases only add functions and constants. No struct changes. Pass over any kind that you do not know.


#ifndef ARENA_H
#define ARENA_H

// Generated from the Rust source: ARENA_WRITE_HEADER=1 cargo test -p arena-capi

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header. It rises whenever something is added.
#define ARENA_VERSION 1

// In place of a player or a team: nobody, any, or for a viewer one who sees all.
#define ARENA_NONE -1

// In place of a number of bots: they take every place that no person has.
#define ARENA_BOTS_FILL -1

// In place of a number of bots: as the arena's author has set them.
#define ARENA_BOTS_AUTHORED -2

typedef enum {
  ARENA_STATUS_OK = 0,
  // An argument is null or wrong, or the request is not allowed.
  ARENA_STATUS_REFUSED = 1,
  ARENA_STATUS_NOT_FOUND = 2,
  // A file cannot be read, or is damaged.
  ARENA_STATUS_BAD_FILE = 3,
  // A fault of the library's own. The match that it came from can only be freed.
  ARENA_STATUS_FAULT = 4,
} ArenaStatus;

typedef enum {
  // For enough players.
  ARENA_PHASE_WAITING = 0,
  ARENA_PHASE_WARM_UP = 1,
  ARENA_PHASE_LIVE = 2,
  ARENA_PHASE_ROUND_OVER = 3,
  ARENA_PHASE_OVER = 4,
} ArenaPhase;

typedef enum {
  // Put `player` on the map `at` a place, with `amount` of health.
  ARENA_REQUEST_KIND_SPAWN = 0,
  // Take `player` off it.
  ARENA_REQUEST_KIND_REMOVE = 1,
  // The death that you reported is prevented, and `player` goes on with `amount` of health.
  ARENA_REQUEST_KIND_SPARE = 2,
  // Put `player` `at` a place, `amount` above the ground.
  ARENA_REQUEST_KIND_MOVE = 3,
  // Shove `player` by as much as `at`.
  ARENA_REQUEST_KIND_PUSH = 4,
  // Take `amount` of health from `player`. If that kills them, report it.
  ARENA_REQUEST_KIND_HURT = 5,
  ARENA_REQUEST_KIND_HEAL = 6,
  // `player` has the kit, or the role, called `name`, which is empty for none.
  ARENA_REQUEST_KIND_KIT = 7,
  ARENA_REQUEST_KIND_ROLE = 8,
  // `player` now has `amount` of the item called `name`.
  ARENA_REQUEST_KIND_ITEM = 9,
  // `player` has `amount` of health at most and walks `speed` cells a second. See the flags MayAttack and MayBeHurt.
  ARENA_REQUEST_KIND_CONDITION = 10,
  // The cell `at` a place is now `name`: "." floor, "#" wall, "~" low or "_" void. Doors open and shut by these.
  ARENA_REQUEST_KIND_TERRAIN = 11,
} ArenaRequestKind;

typedef enum {
  // On the ground, as a zone is.
  ARENA_SHAPE_KIND_CIRCLE = 0,
  // Something that stands or lies there, as a flag does. Its `text` is the name of an icon.
  ARENA_SHAPE_KIND_ICON = 1,
  ARENA_SHAPE_KIND_LABEL = 2,
  // Something in flight.
  ARENA_SHAPE_KIND_SHOT = 3,
} ArenaShapeKind;

// These add up.
typedef enum {
  ARENA_BUTTON_ATTACK = 1,
  ARENA_BUTTON_SPRINT = 2,
  ARENA_BUTTON_INTERACT = 4,
} ArenaButton;

typedef enum {
  // `player` is `at` a place, holds `input`, and has `amount` of health. With that below zero, the match goes by
  // the hurts. It may have the flag Stunned.
  ARENA_REPORT_KIND_BODY = 0,
  // `by` has taken `amount` of health from `player`. It may have the flag Melee.
  ARENA_REPORT_KIND_HURT = 1,
  // `player` has been killed, by `by` or else by whoever hurt them last.
  ARENA_REPORT_KIND_DIED = 2,
  // `by` has done `amount` of damage to the breakable or the piece `at` a place.
  ARENA_REPORT_KIND_STRUCK = 3,
  // Your game has made the cell `at` a place floor, or with the flag Solid a wall.
  ARENA_REPORT_KIND_TERRAIN = 4,
} ArenaReportKind;

// These add up.
typedef enum {
  ARENA_FLAG_STUNNED = 1,
  ARENA_FLAG_MELEE = 2,
  ARENA_FLAG_SOLID = 4,
  ARENA_FLAG_MAY_ATTACK = 8,
  ARENA_FLAG_MAY_BE_HURT = 16,
} ArenaFlag;

// A published bundle.
typedef struct ArenaBundle ArenaBundle;

// One match.
typedef struct ArenaMatch ArenaMatch;

typedef struct {
  float x;
  float y;
} ArenaVector;

// The controls that a player holds.
typedef struct {
  // The way to walk. Anything longer than 1 counts as 1.
  ArenaVector movement;
  // From the player to what they point at.
  ArenaVector aim;
  // Of ArenaButton.
  uint32_t buttons;
} ArenaInput;

// Fields that its kind does not name are not read. Amounts are in the arena's points of health, with any shield.
typedef struct {
  // An ArenaReportKind.
  uint32_t kind;
  int32_t player;
  // A player, or ARENA_NONE.
  int32_t by;
  // Of ArenaFlag.
  uint32_t flags;
  float amount;
  ArenaVector at;
  ArenaInput input;
} ArenaReport;

typedef struct {
  ArenaRequestKind kind;
  int32_t player;
  // Of ArenaFlag.
  uint32_t flags;
  float amount;
  float speed;
  ArenaVector at;
  const char *name;
} ArenaRequest;

// What a bot would do.
typedef struct {
  // The controls that it would hold in this step.
  ArenaInput input;
  // Where it is bound in the end, which is where it stands if it has nowhere to go.
  ArenaVector goal;
  // Whom it would attack, or ARENA_NONE.
  int32_t target;
} ArenaAdvice;

typedef struct {
  uint32_t width;
  uint32_t height;
  // In metres.
  float cell_size;
  // Row by row, with nothing between: '.' floor, '#' wall, '~' low (it stops walking and not shots) or '_' void.
  const char *cells;
} ArenaMap;

// A team, a squad or a lone player.
typedef struct {
  int32_t id;
  // 0xRRGGBB.
  uint32_t colour;
  // Of what the score bar counts.
  int64_t count;
  const char *name;
} ArenaSide;

typedef struct {
  int32_t id;
  int32_t side;
  // 0xRRGGBB.
  uint32_t colour;
  uint32_t kills;
  uint32_t deaths;
  bool is_a_bot;
  bool is_alive;
  int64_t score;
  const char *name;
} ArenaPlayer;

// A fighter or a monster that the viewer sees.
typedef struct {
  // Whose it is, or ARENA_NONE for a monster.
  int32_t player;
  // 0xRRGGBB.
  uint32_t colour;
  ArenaVector at;
  ArenaVector facing;
  float radius;
  // From 0 to 1.
  float health;
  const char *name;
} ArenaBody;

// The plainer things to draw. arena_match_view_json has them all.
typedef struct {
  ArenaShapeKind kind;
  // 0xRRGGBB.
  uint32_t colour;
  ArenaVector at;
  float radius;
  const char *text;
} ArenaShape;

// All that one viewer may see.
typedef struct {
  uint32_t tick;
  ArenaPhase phase;
  // The seconds left, or with no limit those played.
  float clock;
  // The viewer among `players`, or ARENA_NONE. It is their own number, but in a finale, which numbers players afresh.
  int32_t you;
  // The side that has won, or ARENA_NONE.
  int32_t winner;
  // The ways to win, as a sentence.
  const char *goal;
  // What the phase has to say: the countdown, or who has won.
  const char *banner;
  // What Interact would do for the viewer.
  const char *prompt;
  const ArenaSide *sides;
  size_t side_count;
  const ArenaPlayer *players;
  size_t player_count;
  const ArenaBody *bodies;
  size_t body_count;
  const ArenaShape *shapes;
  size_t shape_count;
} ArenaView;

typedef struct {
  // Who did it, and to whom. Either may be ARENA_NONE.
  int32_t player;
  int32_t other;
  float amount;
  bool has_a_place;
  ArenaVector at;
  // Such as "flag-captured". docs/reference/names.md lists them.
  const char *kind;
  // The author's words for it, to be shown. It is empty if there are none.
  const char *message;
} ArenaEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's ARENA_VERSION. It serves any program that was compiled with the same or a lower one.
uint32_t arena_version(void);

// Why this thread's last call that failed did. It lasts until the next one fails.
const char *arena_error(void);

// Opens a bundle's file.
ArenaStatus arena_bundle_open(const char *path, ArenaBundle **bundle);

// Opens a bundle that is in memory, as one from a game's own archive is.
ArenaStatus arena_bundle_read(const uint8_t *bytes, size_t length, ArenaBundle **bundle);

// The names of a bundle's arenas.
ArenaStatus arena_bundle_arenas(const ArenaBundle *bundle, const char *const **names, size_t *count);

void arena_bundle_free(ArenaBundle *bundle);

// Starts a full match, which moves its own bodies. `bots` is for each team, or in all where there are no teams.
// The same seed and inputs give the same match.
ArenaStatus arena_match_start(const ArenaBundle *bundle,
                              const char *arena,
                              uint64_t seed,
                              int32_t bots,
                              ArenaMatch **game);

// Lets a person in, in place of a bot if need be, and gives their number. `team` is a wish: from 0, or ARENA_NONE.
ArenaStatus arena_match_add_player(ArenaMatch *game, const char *name, int32_t team, int32_t *player);

// They leave in the next step.
ArenaStatus arena_match_remove_player(ArenaMatch *game, int32_t player);

// A person's controls, which hold until they are next given.
ArenaStatus arena_match_input(ArenaMatch *game, int32_t player, const ArenaInput *input);

// Something that a person asks for once, as the protocol's JSON: {"ability": 0}, {"class": 1}, {"say": "Hello"}, or any
// `command` that arena_match_view_json offers.
ArenaStatus arena_match_command(ArenaMatch *game, int32_t player, const char *json);

// Plays a twentieth of a second, and gives the phase that it is then in. Once that is Over, it does nothing.
ArenaStatus arena_match_step(ArenaMatch *game, ArenaPhase *phase);

void arena_match_free(ArenaMatch *game);

// As arena_match_start, for a match that runs only the rules. Your game moves the bodies, bots' too, and has its own
// combat. An arena that needs monsters is refused.
ArenaStatus arena_match_start_rules_only(const ArenaBundle *bundle,
                                         const char *arena,
                                         uint64_t seed,
                                         int32_t bots,
                                         ArenaMatch **game);

// Tells a rules-only match something, for its next step. What is said of a player who is dead is passed over.
ArenaStatus arena_match_report(ArenaMatch *game, const ArenaReport *report);

// What your game is to do after the last step, in order. What it is to show is in arena_match_events.
ArenaStatus arena_match_requests(ArenaMatch *game, const ArenaRequest **requests, size_t *count);

// Has a bot of a rules-only match think. Ask once in each step.
ArenaStatus arena_match_advice(ArenaMatch *game, int32_t bot, ArenaAdvice *advice);

// The ground as it stands.
ArenaStatus arena_match_map(ArenaMatch *game, ArenaMap *map);

// `viewer` is a person whom you have added, who sees what their side does, or ARENA_NONE to see all.
ArenaStatus arena_match_view(ArenaMatch *game, int32_t viewer, ArenaView *view);

// The whole view, with the viewer's menus and every shape, as schemas/protocol/view.json describes it.
ArenaStatus arena_match_view_json(ArenaMatch *game, int32_t viewer, const char **json);

// Once it is over: the scoreboard, and what each person has won, as schemas/replies/result.json describes it.
ArenaStatus arena_match_result_json(ArenaMatch *game, const char **json);

// What a viewer learns of the last step. Read it before adding a player, whose coming belongs to the next.
ArenaStatus arena_match_events(ArenaMatch *game, int32_t viewer, const ArenaEvent **events, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ARENA_H */
