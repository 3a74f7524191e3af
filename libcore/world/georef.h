/* Where a raster lies: its coordinate reference system (CRS), and its frame in that system. */
#pragma once

#include "world/grid.h"

#include <tiffio.h>

/* North up; in the units of the CRS. */
typedef struct {
    double west, north;
    double step_x, step_y; /* a cell's sides, both positive */
} HwFrame;

typedef struct {
    /* The three GeoTIFF tags that name the CRS, passed on as they came. */
    GBytes *keys, *numbers;
    char *citations;
    /* What we read from them. */
    bool geographic; /* the unit is the degree */
    double unit;     /* otherwise, metres to the unit */
    double radius;   /* m, at the equator, if it is geographic */
    int epsg;        /* 0 if it has no code */
} HwCrs;

enum { HW_EPSG_INVENTED = 4087, HW_EPSG_LONGITUDE_LATITUDE = 4326 };

/* The plane of invented worlds, in metres. */
HwCrs hw_crs_invented(void);

/* Longitude and latitude on the Earth; or, unless `equator` is NaN, on a sphere so many metres
 * round.
 */
HwCrs hw_crs_of_globe(double equator);

/* For world.json, of one of those two. The caller frees it. */
char *hw_crs_name(const HwCrs *crs);

void hw_crs_clear(HwCrs *crs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwCrs, hw_crs_clear)

/* The same extent as a frame for the grid `from`, in the cells of `to`. */
HwFrame hw_frame_for(HwFrame frame, HwGrid from, HwGrid to);

/* Whether a raster `width` cells wide goes right round its planet. */
bool hw_goes_round(const HwCrs *crs, const HwFrame *frame, int width);

HwCellSize hw_cell_size(const HwCrs *crs, const HwFrame *frame, int row);

/* From the current page; false if it has none that is north up. `crs` starts as {0}. */
bool hw_crs_read(TIFF *tiff, HwCrs *crs);
bool hw_frame_read(TIFF *tiff, HwFrame *frame);

void hw_georef_write(TIFF *tiff, const HwCrs *crs, const HwFrame *frame);
