/* Opening a user's image or DEM with GDAL, which is allowed to read nothing else. */
#pragma once

#include "base/input.h"
#include "base/options.h"
#include "world/georef.h"

#include <gdal.h>

typedef struct {
    GDALDatasetH handle;
    const char *name;  /* for messages */
    char *memory_path; /* where GDAL finds a piped input */
    HwGrid grid;       /* as stored */
    int orientation;   /* TIFF's and Exif's code: 1 is upright */
    bool premultiplied;
} HwDataset;

/* Refuses, from its header, a file beyond the size limit. `input` must outlive the dataset. */
bool hw_dataset_open(HwDataset *dataset, const HwInput *input, GError **error);

void hw_dataset_clear(HwDataset *dataset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HwDataset, hw_dataset_clear)

/* Whether the file says where its cells lie. */
bool hw_dataset_is_placed(const HwDataset *dataset);

/* The frame of a placed dataset once it is turned north up, which may change its orientation. */
bool hw_dataset_frame(HwDataset *dataset, HwFrame *frame, GError **error);

/* The CRS, and its text for world.json; false if it has none that a GeoTIFF can name. */
bool hw_dataset_crs(const HwDataset *dataset, HwCrs *crs, char **text);

/* The latitudes in the middle of a frame's south and north edges, to a hundredth of a degree; NaN
 * if they cannot be found. */
HwSpan hw_dataset_latitude(const HwDataset *dataset, const HwFrame *frame, HwGrid grid);
