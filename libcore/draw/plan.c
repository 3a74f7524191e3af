#include "draw/page.h"
bool hw_draw_plan(HwScene *scene, const HwView *view, const HwStyle *style, const HwPage *page,
                  const char *city, GError **error)
{
    return city && hw_draw_map(scene, view, style, page, error);
}
