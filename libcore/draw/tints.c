#include "draw/tints.h"

#include "base/memory.h"
#include "geometry/segments.h"

typedef struct {
    const int *tints;
    int current;
    unsigned used;
} Colouring;

static void note_neighbour(void *context, G_GNUC_UNUSED const HwLine *stretch, int earlier)
{
    Colouring *job = context;
    job->used |= earlier >= 0 && earlier != job->current ? 1U << job->tints[earlier] : 0;
}

/* How unlike the used tints one is; past a point, it no longer matters. */
static int contrast(const HwPalette *palette, int tint, unsigned used)
{
    enum { DISTINCT = 135 };
    int least = DISTINCT;
    for (int other = 0; other < palette->count; other++) {
        int apart = 0;
        for (int shift = 8; shift < 32; shift += 8) {
            apart += abs((int)(palette->colours[tint] >> shift & 255) -
                         (int)(palette->colours[other] >> shift & 255));
        }
        least = used >> other & 1 ? MIN(least, apart) : least;
    }
    return least;
}

int *hw_choose_tints(const GArray *features, const HwPalette *palette, bool by_id)
{
    /* A tint that another has already is worth this much less contrast. */
    enum { REPEAT = 60 };
    int uses[HW_MAX_COLOURS] = {0};
    int *tints = hw_new0(int, features->len);
    g_autoptr(HwSegments) segments = hw_segments_new();
    for (guint i = 0; i < features->len; i++) {
        const HwFeature *feature = hw_feature(features, i);
        Colouring job = {tints, (int)i, 0};
        for (guint r = 0; r < feature->lines->len; r++) {
            hw_segments_add(segments, feature->lines->pdata[r], (int)i, note_neighbour, &job);
        }
        int own = tints[i] =
            (by_id ? MAX(hw_feature_id(feature, "id") - 1, 0) : (int)i) % palette->count;
        for (int step = 1; step < palette->count; step++) {
            int tint = (own + step) % palette->count;
            int gain = contrast(palette, tint, job.used) - contrast(palette, tints[i], job.used) -
                       REPEAT * (uses[tint] - uses[tints[i]]);
            tints[i] = gain > 0 ? tint : tints[i];
        }
        uses[tints[i]] = 1;
    }
    return tints;
}
