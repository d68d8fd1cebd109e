#include "common/base/map.h"

#include "common/base/memory.h"
#include "common/sim/random.h"
#include "tests/support/test.h"

TEST(a_map_agrees_with_an_array_through_any_puts_and_removals) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Map map = map_new(seed);
        char values[2];
        void *model[100] = {NULL};
        for (uint32_t step = 0; step < 1000; step++) {
            const uint64_t key = random_next(&random) % COUNT_OF(model);
            const uint64_t choice = random_next(&random) % 3;
            model[key] = choice < 2 ? &values[choice] : NULL;
            if (model[key] != NULL) {
                map_put(&map, key << 56U, model[key]);
            } else {
                map_remove(&map, key << 56U);
            }
            size_t count = 0;
            for (uint64_t i = 0; i < COUNT_OF(model); i++) {
                assert_ptr_equal(map_get(&map, i << 56U), model[i]);
                count += model[i] != NULL ? 1 : 0;
            }
            assert_int_equal(map.count, count);
        }
        map_free(&map);
        assert_null(map_get(&map, 0));
    }
}

RUN_TESTS(CASE(a_map_agrees_with_an_array_through_any_puts_and_removals))
