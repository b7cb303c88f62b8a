#include <populace/populace.h>
#include <stdio.h>

static void show(void* context, const populace_message* message) {
    (void)context;
    printf("%s:%u: %s\n", message->file, message->line, message->text);
}

int main(void) {
    const char text[] = "activities.fetch_water = { at = 'well', lasts = '10min' }\n"
                        "places.well.position = [70, 0]\n"
                        "roles.maid = {}\n"
                        "people.ann = {}\n";
    const populace_file file = {"well.toml", text, sizeof text - 1};
    populace_world_def def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION;
    def.files = &file;
    def.file_count = 1;
    def.log = show;

    populace_world* world = NULL;
    if (populace_create_world(&def, &world) != POPULACE_OK) {
        return 1;
    }
    populace_person ann;
    populace_find_person(world, "ann", &ann);
    populace_listen(world, POPULACE_TRIP_ENDED, ann, true);

    for (int frame = 0; frame < 3600; ++frame) {
        populace_array events;
        populace_step(world, 1.0 / 60);
        populace_get_events(world, &events);
        for (size_t i = 0; i < events.count; ++i) {
            populace_point at;
            populace_get_position(world, POPULACE_AT(populace_event, events, i).person, &at, NULL);
            printf("arrived at %g,%g\n", at.x, at.y);
        }
    }
    populace_destroy_world(world);
}
