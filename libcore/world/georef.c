#include "world/georef.h"

#include "world/tiff.h"

enum {
    KEY_MODEL = 1024,
    KEY_RASTER = 1025,
    KEY_GEOGRAPHIC_CRS = 2048,
    KEY_DATUM = 2050,
    KEY_ANGULAR_UNIT = 2054,
    KEY_ELLIPSOID = 2056,
    KEY_MAJOR_AXIS = 2057,
    KEY_MINOR_AXIS = 2058,
    KEY_PROJECTED_CRS = 3072,
    KEY_LINEAR_UNIT = 3076,
    KEY_LINEAR_UNIT_SIZE = 3077,
};
enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2 };
enum { PIXEL_IS_AREA = 1, PIXEL_IS_POINT = 2 };
enum { UNIT_FOOT = 9002, UNIT_SURVEY_FOOT = 9003, UNIT_DEGREE = 9102, USER_DEFINED = 32767 };

/* WGS 84. */
static const double earth_radius = 6378137, earth_eccentricity2 = 6.69437999014e-3;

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

/* A key whose value is among the numbers; NaN if it is absent. */
static double key_number(const HwCrs *crs, int id)
{
    size_t size = 0;
    const double *numbers = crs->numbers ? g_bytes_get_data(crs->numbers, &size) : NULL;
    int index = key_value(crs->keys, id);
    return index >= 0 && (size_t)index < size / sizeof *numbers ? numbers[index] : (double)NAN;
}

static double linear_unit(const HwCrs *crs)
{
    if (!isnan(key_number(crs, KEY_LINEAR_UNIT_SIZE))) {
        return key_number(crs, KEY_LINEAR_UNIT_SIZE);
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

HwCrs hw_crs_of_globe(double equator)
{
    static const Key earth[] = {{1, 1, 0, 3},
                                {KEY_MODEL, 0, 1, MODEL_GEOGRAPHIC},
                                {KEY_RASTER, 0, 1, PIXEL_IS_AREA},
                                {KEY_GEOGRAPHIC_CRS, 0, 1, HW_EPSG_LONGITUDE_LATITUDE}},
                     sphere[] = {{1, 1, 0, 8},
                                 {KEY_MODEL, 0, 1, MODEL_GEOGRAPHIC},
                                 {KEY_RASTER, 0, 1, PIXEL_IS_AREA},
                                 {KEY_GEOGRAPHIC_CRS, 0, 1, USER_DEFINED},
                                 {KEY_DATUM, 0, 1, USER_DEFINED},
                                 {KEY_ANGULAR_UNIT, 0, 1, UNIT_DEGREE},
                                 {KEY_ELLIPSOID, 0, 1, USER_DEFINED},
                                 {KEY_MAJOR_AXIS, HW_TAG_GEO_NUMBERS, 1, 0},
                                 {KEY_MINOR_AXIS, HW_TAG_GEO_NUMBERS, 1, 0}};
    if (isnan(equator)) {
        return (HwCrs){g_bytes_new_static(earth, sizeof earth), .geographic = true, .unit = 1,
                       .radius = earth_radius, .epsg = HW_EPSG_LONGITUDE_LATITUDE};
    }
    double radius = round(equator / (2 * HW_PI));
    return (HwCrs){g_bytes_new_static(sphere, sizeof sphere), g_bytes_new(&radius, sizeof radius),
                   .geographic = true, .unit = 1, .radius = radius};
}

char *hw_crs_name(const HwCrs *crs)
{
    return crs->epsg
               ? g_strdup_printf("EPSG:%d", crs->epsg)
               : g_strdup_printf(
                     "GEOGCS[\"Invented globe\",DATUM[\"unnamed\",SPHEROID[\"unnamed\",%.0f,0]],"
                     "PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]",
                     crs->radius);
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

bool hw_goes_round(const HwCrs *crs, const HwFrame *frame, int width)
{
    return crs->geographic && width >= 4 && fabs(width * frame->step_x - 360) < frame->step_x / 100;
}

HwCellSize hw_cell_size(const HwCrs *crs, const HwFrame *frame, int row)
{
    if (!crs->geographic) {
        return (HwCellSize){(float)(frame->step_x * crs->unit), (float)(frame->step_y * crs->unit)};
    }
    /* By the radii of curvature; any planet but the Earth is a sphere. A row centred on a pole
     * keeps some width. */
    const double equator = crs->radius,
                 eccentricity2 = crs->radius == earth_radius ? earth_eccentricity2 : 0,
                 radian = HW_PI / 180;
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
    double radius = key_number(crs, KEY_MAJOR_AXIS);
    crs->radius = radius > 0 && fabs(radius / earth_radius - 1) > 1e-3 ? radius : earth_radius;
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
