// Plays one match between bots, and prints what its players would be told.
//
//     cc play.c -I ../../include -L LIBRARY_FOLDER -larena -o play
//     ./play game.arenapack "Crossfire Capture the Flag"

#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

static void check(ArenaStatus status) {
    if (status != ARENA_STATUS_OK) {
        fprintf(stderr, "error: %s\n", arena_error());
        exit(EXIT_FAILURE);
    }
}

static void list_arenas(const ArenaBundle *bundle) {
    const char *const *names;
    size_t count;
    check(arena_bundle_arenas(bundle, &names, &count));
    for (size_t i = 0; i < count; i++) {
        puts(names[i]);
    }
}

static void play(const ArenaBundle *bundle, const char *arena) {
    ArenaMatch *game;
    check(arena_match_start(bundle, arena, 7, ARENA_BOTS_FILL, &game));

    ArenaPhase phase;
    do {
        const ArenaEvent *events;
        size_t count;
        check(arena_match_step(game, &phase));
        check(arena_match_events(game, ARENA_NONE, &events, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].message[0] != '\0') {
                puts(events[i].message);
            }
        }
    } while (phase != ARENA_PHASE_OVER);

    ArenaView view;
    check(arena_match_view(game, ARENA_NONE, &view));
    for (size_t i = 0; i < view.side_count; i++) {
        const ArenaSide *side = &view.sides[i];
        printf("%s: %lld%s\n", side->name, (long long)side->count, side->id == view.winner ? ", the winner" : "");
    }
    arena_match_free(game);
}

int main(int argc, char **argv) {
    if (argc < 2 || arena_version() < ARENA_VERSION) {
        fputs("usage: play BUNDLE [ARENA], with a library no older than its header\n", stderr);
        return EXIT_FAILURE;
    }
    ArenaBundle *bundle;
    check(arena_bundle_open(argv[1], &bundle));
    if (argc > 2) {
        play(bundle, argv[2]);
    } else {
        list_arenas(bundle);
    }
    arena_bundle_free(bundle);
    return EXIT_SUCCESS;
}
