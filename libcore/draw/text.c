#include "draw/text.h"

#include "draw/path.h"

#include <pango/pangocairo.h>

/* Text is shaped once at this many pixels, without hinting, and then scaled. */
enum { SHAPING_SIZE = 256 };

struct HwTypesetter {
    cairo_t *cairo;
    PangoLayout *layout;
};

HwTypesetter *hw_typesetter_new(void)
{
    HwTypesetter *typesetter = g_new(HwTypesetter, 1);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    typesetter->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    PangoContext *context = pango_cairo_create_context(typesetter->cairo);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    /* Not the user's language, which would change the choice of fonts. */
    pango_context_set_language(context, pango_language_from_string("en"));
    typesetter->layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_single_paragraph_mode(typesetter->layout, TRUE);
    /* Ligatures do not take letter spacing. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
    pango_layout_set_attributes(typesetter->layout, attributes);
    return typesetter;
}

void hw_typesetter_free(HwTypesetter *typesetter)
{
    g_object_unref(typesetter->layout);
    cairo_destroy(typesetter->cairo);
    g_free(typesetter);
}

static HwPath *outline_of(cairo_t *cairo, PangoFont *font, PangoGlyphInfo glyph)
{
    int cluster = 0;
    cairo_new_path(cairo);
    cairo_move_to(cairo, -0.5 * glyph.geometry.width / PANGO_SCALE, 0);
    pango_cairo_glyph_string_path(
        cairo, font,
        &(PangoGlyphString){.num_glyphs = 1, .glyphs = &glyph, .log_clusters = &cluster});
    cairo_path_t *traced = cairo_copy_path(cairo);
    g_autoptr(HwPath) large = hw_path_new();
    g_array_append_vals(large, traced->data, (guint)traced->num_data);
    cairo_path_destroy(traced);
    HwPath *outline = hw_path_new();
    hw_path_append(outline, large,
                   &(cairo_matrix_t){.xx = 1.0 / SHAPING_SIZE, .yy = 1.0 / SHAPING_SIZE});
    return outline;
}

/* Letters that join, as in Arabic or Devanagari, must not be spaced. */
static bool takes_spacing(const PangoItem *item)
{
    GUnicodeScript script = item->analysis.script;
    return script == G_UNICODE_SCRIPT_LATIN || script == G_UNICODE_SCRIPT_GREEK ||
           script == G_UNICODE_SCRIPT_CYRILLIC || script == G_UNICODE_SCRIPT_HAN ||
           script == G_UNICODE_SCRIPT_COMMON;
}

HwText hw_text_set(HwTypesetter *typesetter, const HwTextStyle *style, const char *words)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(style->font);
    pango_font_description_set_absolute_size(font, SHAPING_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(typesetter->layout, font);
    pango_layout_set_text(typesetter->layout, words, -1);
    HwText text = {g_array_new(FALSE, FALSE, sizeof(HwGlyph)), 0};
    for (const GSList *at = pango_layout_get_line_readonly(typesetter->layout, 0)->runs; at;
         at = at->next) {
        const PangoGlyphItem *run = at->data;
        for (int i = 0; i < run->glyphs->num_glyphs; i++) {
            PangoGlyphInfo info = run->glyphs->glyphs[i];
            double width = (double)info.geometry.width / (SHAPING_SIZE * PANGO_SCALE);
            if (text.glyphs->len > 0 && width > 0 && takes_spacing(run->item)) {
                text.width += style->spacing;
            }
            HwGlyph glyph = {outline_of(typesetter->cairo, run->item->analysis.font, info),
                             text.width + width / 2, width};
            g_array_append_val(text.glyphs, glyph);
            text.width += width;
        }
    }
    return text;
}

void hw_text_clear(HwText *text)
{
    for (guint i = 0; i < text->glyphs->len; i++) {
        g_array_unref(g_array_index(text->glyphs, HwGlyph, i).outline);
    }
    g_array_unref(text->glyphs);
}

void hw_add_glyph(HwPath *path, const HwGlyph *glyph, HwPoint at, HwPoint heading, double size,
                  double drop)
{
    double x = size * heading.x, y = size * heading.y;
    hw_path_append(path, glyph->outline,
                   &(cairo_matrix_t){x, y, -y, x, at.x - drop * y, at.y + drop * x});
}

HwPath *hw_text_path(const HwText *text, HwPoint start, double size)
{
    HwPath *path = hw_path_new();
    for (guint i = 0; i < text->glyphs->len; i++) {
        const HwGlyph *glyph = &g_array_index(text->glyphs, HwGlyph, i);
        hw_add_glyph(path, glyph, (HwPoint){start.x + glyph->middle * size, start.y},
                     (HwPoint){1, 0}, size, 0);
    }
    return path;
}
