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

int *hw_choose_tints(const GArray *features, int count, bool by_id)
{
    int *tints = hw_new0(int, features->len);
    g_autoptr(HwSegments) segments = hw_segments_new();
    for (guint i = 0; i < features->len; i++) {
        const HwFeature *feature = hw_feature(features, i);
        Colouring job = {tints, (int)i, 0};
        for (guint r = 0; r < feature->lines->len; r++) {
            hw_segments_add(segments, feature->lines->pdata[r], (int)i, note_neighbour, &job);
        }
        tints[i] = (by_id ? MAX(hw_feature_id(feature, "id") - 1, 0) : (int)i) % count;
        for (int tries = 0; tries < count && (job.used >> tints[i] & 1); tries++) {
            tints[i] = (tints[i] + 1) % count;
        }
    }
    return tints;
}
