/* Text as outlines, so that a map looks the same where its fonts are missing. */
#pragma once

#include "draw/style.h"

typedef struct HwTypesetter HwTypesetter;

HwTypesetter *hw_typesetter_new(void);
void hw_typesetter_free(HwTypesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwTypesetter, hw_typesetter_free)

/* Lengths are in font sizes. */
typedef struct {
    HwPath *outline; /* about the middle of its baseline */
    double middle;   /* along the text */
    double width;
} HwGlyph;

typedef struct {
    GArray *glyphs; /* of HwGlyph */
    double width;
} HwText;

/* How far capitals rise above the baseline, in font sizes. */
#define HW_CAP_HEIGHT 0.66

/* One line of plain UTF-8, in any script; never markup. */
HwText hw_text_set(HwTypesetter *typesetter, const HwTextStyle *style, const char *words);

void hw_text_clear(HwText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwText, hw_text_clear)

/* The text `size` pixels high, on a level baseline from `start`. */
HwPath *hw_text_path(const HwText *text, HwPoint start, double size);

/* Adds a glyph turned to the unit vector `heading`, with its baseline `drop` sizes below `at`. */
void hw_add_glyph(HwPath *path, const HwGlyph *glyph, HwPoint at, HwPoint heading, double size,
                  double drop);
