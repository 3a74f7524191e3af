#include "world/georef.h"

#include "world/tiff.h"

enum {
    KEY_MODEL = 1024,
    KEY_RASTER = 1025,
    KEY_GEOGRAPHIC_CRS = 2048,
    KEY_PROJECTED_CRS = 3072,
    KEY_LINEAR_UNIT = 3076,
    KEY_LINEAR_UNIT_SIZE = 3077,
};
enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2 };
enum { PIXEL_IS_AREA = 1, PIXEL_IS_POINT = 2 };
enum { UNIT_FOOT = 9002, UNIT_SURVEY_FOOT = 9003, USER_DEFINED = 32767 };

/* An entry of the key directory. The first entry is its header. */
typedef struct {
    uint16_t id, tag, count, value;
} Key;

static GBytes *read_keys(TIFF *tiff)
{
    return hw_tiff_array(tiff, HW_TAG_GEO_KEYS, sizeof(uint16_t));
}

/* -1 if it is absent. */
static int key_value(GBytes *directory, int id)
{
    size_t size = 0;
    const Key *keys = directory ? g_bytes_get_data(directory, &size) : NULL;
    for (size_t i = 1; i < size / sizeof *keys; i++) {
        if (keys[i].id == id) {
            return keys[i].value;
        }
    }
    return -1;
}

static double linear_unit(const HwCrs *crs)
{
    size_t size = 0;
    const double *numbers = crs->numbers ? g_bytes_get_data(crs->numbers, &size) : NULL;
    int index = key_value(crs->keys, KEY_LINEAR_UNIT_SIZE);
    if (index >= 0 && (size_t)index < size / sizeof *numbers) {
        return numbers[index];
    }
    switch (key_value(crs->keys, KEY_LINEAR_UNIT)) {
    case UNIT_FOOT:
        return 0.3048;
    case UNIT_SURVEY_FOOT:
        return 1200.0 / 3937;
    default:
        return 1;
    }
}

HwCrs hw_crs_invented(void)
{
    static const Key keys[] = {{1, 1, 0, 3},
                               {KEY_MODEL, 0, 1, MODEL_PROJECTED},
                               {KEY_RASTER, 0, 1, PIXEL_IS_AREA},
                               {KEY_PROJECTED_CRS, 0, 1, HW_EPSG_INVENTED}};
    return (HwCrs){
        .keys = g_bytes_new_static(keys, sizeof keys), .unit = 1, .epsg = HW_EPSG_INVENTED};
}

void hw_crs_clear(HwCrs *crs)
{
    g_bytes_unref(crs->keys);
    g_bytes_unref(crs->numbers);
    g_free(crs->citations);
    *crs = (HwCrs){0};
}

HwFrame hw_frame_for(HwFrame frame, HwGrid from, HwGrid to)
{
    frame.step_x *= (double)from.width / to.width;
    frame.step_y *= (double)from.height / to.height;
    return frame;
}

HwCellSize hw_cell_size(const HwCrs *crs, const HwFrame *frame, int row)
{
    if (!crs->geographic) {
        return (HwCellSize){(float)(frame->step_x * crs->unit), (float)(frame->step_y * crs->unit)};
    }
    /* The radii of curvature of the WGS 84 ellipsoid. A row centred on a pole keeps some width. */
    const double equator = 6378137, eccentricity2 = 6.69437999014e-3, radian = HW_PI / 180;
    double limit = 90 - frame->step_y / 8;
    double latitude = CLAMP(frame->north - (row + 0.5) * frame->step_y, -limit, limit) * radian;
    double sine = hw_sin(latitude), squash = 1 - eccentricity2 * sine * sine;
    double normal = equator / sqrt(squash), meridional = normal * (1 - eccentricity2) / squash;
    return (HwCellSize){(float)(frame->step_x * radian * normal * hw_cos(latitude)),
                        (float)(frame->step_y * radian * meridional)};
}

bool hw_crs_read(TIFF *tiff, HwCrs *crs)
{
    g_autoptr(GBytes) directory = read_keys(tiff);
    int model = key_value(directory, KEY_MODEL);
    if (model != MODEL_PROJECTED && model != MODEL_GEOGRAPHIC) {
        return false;
    }
    /* Frames are kept by the corner of the first cell, whatever the file used. */
    size_t size = 0;
    Key *keys = g_bytes_unref_to_data(g_steal_pointer(&directory), &size);
    for (size_t i = 1; i < size / sizeof *keys; i++) {
        if (keys[i].id == KEY_RASTER) {
            keys[i].value = PIXEL_IS_AREA;
        }
    }
    crs->keys = g_bytes_new_take(keys, size);
    crs->numbers = hw_tiff_array(tiff, HW_TAG_GEO_NUMBERS, sizeof(double));
    crs->citations = hw_tiff_text(tiff, HW_TAG_GEO_CITATIONS);
    crs->geographic = model == MODEL_GEOGRAPHIC;
    crs->unit = linear_unit(crs);
    int code = key_value(crs->keys, crs->geographic ? KEY_GEOGRAPHIC_CRS : KEY_PROJECTED_CRS);
    crs->epsg = code > 0 && code < USER_DEFINED ? code : 0;
    return true;
}

bool hw_frame_read(TIFF *tiff, HwFrame *frame)
{
    uint32_t scales = 0, ties = 0;
    const double *scale = NULL, *tie = NULL;
    if (!TIFFGetField(tiff, HW_TAG_PIXEL_SCALE, &scales, &scale) || scales < 2 ||
        !TIFFGetField(tiff, HW_TAG_TIE_POINTS, &ties, &tie) || ties != 6) {
        return false;
    }
    g_autoptr(GBytes) directory = read_keys(tiff);
    double inset = key_value(directory, KEY_RASTER) == PIXEL_IS_POINT ? 0.5 : 0;
    *frame = (HwFrame){.west = tie[3] - (tie[0] + inset) * scale[0],
                       .north = tie[4] + (tie[1] + inset) * scale[1],
                       .step_x = scale[0],
                       .step_y = scale[1]};
    return fabs(frame->west) < 1e10 && fabs(frame->north) < 1e10 && scale[0] > 0 && scale[1] > 0;
}

void hw_georef_write(TIFF *tiff, const HwCrs *crs, const HwFrame *frame)
{
    const double scale[] = {frame->step_x, frame->step_y, 0};
    const double tie[] = {0, 0, 0, frame->west, frame->north, 0};
    TIFFSetField(tiff, HW_TAG_PIXEL_SCALE, (uint32_t)G_N_ELEMENTS(scale), scale);
    TIFFSetField(tiff, HW_TAG_TIE_POINTS, (uint32_t)G_N_ELEMENTS(tie), tie);
    hw_tiff_set_array(tiff, HW_TAG_GEO_KEYS, crs->keys, sizeof(uint16_t));
    hw_tiff_set_array(tiff, HW_TAG_GEO_NUMBERS, crs->numbers, sizeof(double));
    if (crs->citations) {
        TIFFSetField(tiff, HW_TAG_GEO_CITATIONS, crs->citations);
    }
}
