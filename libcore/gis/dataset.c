#include "gis/dataset.h"

#include "world/tiff.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

/* Only formats that cannot name other files or URLs. */
static void set_up_gdal(void)
{
    CPLSetErrorHandler(CPLQuietErrorHandler);
    CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");
    CPLSetConfigOption("GDAL_CACHEMAX", "64");
    GDALRegister_GTiff();
    GDALRegister_PNG();
    GDALRegister_JPEG();
    GDALRegister_AAIGrid();
    GDALRegister_SRTMHGT();
}

/* The files beside an image that GDAL may read: its world file and its projection. */
static GStrv find_siblings(const char *path)
{
    static const char *const endings[] = {"prj", "tfw", "pgw", "jgw", "wld"};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, CPLGetFilename(path));
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *sibling = CPLResetExtension(path, endings[i]);
        if (g_file_test(sibling, G_FILE_TEST_IS_REGULAR)) {
            g_strv_builder_add(names, CPLGetFilename(sibling));
        }
    }
    return g_strv_builder_end(names);
}

static bool starts_with(GBytes *bytes, const char *magic)
{
    return g_bytes_get_size(bytes) >= strlen(magic) &&
           memcmp(g_bytes_get_data(bytes, NULL), magic, strlen(magic)) == 0;
}

static bool fail_to_open(const HwInput *input, GError **error)
{
    GBytes *bytes = input->bytes;
    if (hw_is_tiff(bytes) || starts_with(bytes, "\x89PNG") || starts_with(bytes, "\xff\xd8")) {
        return hw_fail(error, "%s is cut off or damaged; save it again", input->name);
    }
    return hw_fail(
        error,
        "%s is not a PNG, TIFF, JPEG, ASCII grid or SRTM .hgt file; export it as PNG or TIFF",
        input->name);
}

/* GDAL neither applies nor reports a TIFF's orientation. */
static void read_layout(HwDataset *dataset, const HwInput *input)
{
    const char *exif = GDALGetMetadataItem(dataset->handle, "EXIF_Orientation", NULL);
    uint16_t orientation = exif ? (uint16_t)g_ascii_strtoull(exif, NULL, 10) : ORIENTATION_TOPLEFT;
    g_autoptr(HwTiff) file = hw_is_tiff(input->bytes) ? hw_tiff_open(input->bytes) : NULL;
    if (file) {
        uint16_t count = 0, *extras = NULL;
        TIFFGetField(file->tiff, TIFFTAG_ORIENTATION, &orientation);
        dataset->premultiplied = TIFFGetField(file->tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) &&
                                 count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    }
    bool valid = orientation >= ORIENTATION_TOPLEFT && orientation <= ORIENTATION_LEFTBOT;
    dataset->orientation = valid ? orientation : ORIENTATION_TOPLEFT;
}

bool hw_dataset_open(HwDataset *dataset, const HwInput *input, GError **error)
{
    set_up_gdal();
    *dataset = (HwDataset){.name = input->name};
    /* "/." keeps GDAL from taking a path for one of its virtual file systems or driver prefixes. */
    g_autofree char *path = input->path
                                ? g_strconcat(*input->path == '/' ? "/." : "./", input->path, NULL)
                                : g_strdup("/vsimem/input");
    if (!input->path) {
        size_t size = g_bytes_get_size(input->bytes);
        dataset->memory_path = g_strdup(path);
        VSIFCloseL(VSIFileFromMemBuffer(
            path, g_bytes_unref_to_data(g_bytes_ref(input->bytes), &size), size, TRUE));
    }
    g_auto(GStrv) siblings = find_siblings(path);
    dataset->handle = GDALOpenEx(path, GDAL_OF_RASTER | GDAL_OF_READONLY, NULL, NULL,
                                 (const char *const *)siblings);
    if (!dataset->handle || GDALGetRasterCount(dataset->handle) == 0) {
        return fail_to_open(input, error);
    }
    dataset->grid =
        (HwGrid){GDALGetRasterXSize(dataset->handle), GDALGetRasterYSize(dataset->handle), false};
    read_layout(dataset, input);
    return hw_check_size(input->name, dataset->grid.width, dataset->grid.height, error);
}

void hw_dataset_clear(HwDataset *dataset)
{
    if (dataset->handle) {
        GDALClose(dataset->handle);
    }
    if (dataset->memory_path) {
        VSIUnlink(dataset->memory_path);
    }
    g_free(dataset->memory_path);
}

bool hw_dataset_is_placed(const HwDataset *dataset)
{
    double transform[6];
    return GDALGetGeoTransform(dataset->handle, transform) == CE_None;
}

bool hw_dataset_frame(HwDataset *dataset, HwFrame *frame, GError **error)
{
    double t[6];
    GDALGetGeoTransform(dataset->handle, t);
    if (t[2] != 0 || t[4] != 0 || !(fabs(t[0]) < 1e10 && fabs(t[3]) < 1e10)) {
        return hw_fail(error, "%s is rotated or oddly placed; make it north up with gdalwarp",
                       dataset->name);
    }
    static const int flips[2][2] = {{ORIENTATION_TOPLEFT, ORIENTATION_TOPRIGHT},
                                    {ORIENTATION_BOTLEFT, ORIENTATION_BOTRIGHT}};
    dataset->orientation = flips[t[5] > 0][t[1] < 0];
    *frame = (HwFrame){.west = t[0] + MIN(0, t[1] * dataset->grid.width),
                       .north = t[3] + MAX(0, t[5] * dataset->grid.height),
                       .step_x = fabs(t[1]),
                       .step_y = fabs(t[5])};
    return true;
}

bool hw_dataset_crs(const HwDataset *dataset, HwCrs *crs, char **text)
{
    OGRSpatialReferenceH system = GDALGetSpatialRef(dataset->handle);
    if (!system || !(OSRIsGeographic(system) || OSRIsProjected(system))) {
        return false;
    }
    /* GDAL knows how to put any CRS into GeoTIFF keys: have it write one cell, and read them back.
     */
    const char *path = "/vsimem/crs.tif";
    GDALDatasetH cell = GDALCreate(GDALGetDriverByName("GTiff"), path, 1, 1, 1, GDT_Byte, NULL);
    GDALSetSpatialRef(cell, system);
    GDALClose(cell);
    vsi_l_offset size = 0;
    void *data = VSIGetMemFileBuffer(path, &size, TRUE);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(data, size, VSIFree, data);
    g_autoptr(HwTiff) file = hw_tiff_open(bytes);
    if (!file || !hw_crs_read(file->tiff, crs)) {
        return false;
    }
    *text = crs->epsg ? g_strdup_printf("EPSG:%d", crs->epsg)
                      : g_utf8_make_valid(GDALGetProjectionRef(dataset->handle), -1);
    return true;
}

HwSpan hw_dataset_latitude(const HwDataset *dataset, const HwFrame *frame, HwGrid grid)
{
    /* Only the projection is undone, so no datum grid is looked for. */
    OGRSpatialReferenceH projected = GDALGetSpatialRef(dataset->handle),
                         geographic = OSRCloneGeogCS(projected);
    OSRSetAxisMappingStrategy(geographic, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH inverse = OCTNewCoordinateTransformation(projected, geographic);
    double middle = frame->west + frame->step_x * grid.width / 2;
    double x[] = {middle, middle}, y[] = {frame->north - frame->step_y * grid.height, frame->north};
    bool found = inverse && OCTTransform(inverse, 2, x, y, NULL) && isfinite(y[0] + y[1]);
    OCTDestroyCoordinateTransformation(inverse);
    OSRRelease(geographic);
    return found ? (HwSpan){round(100 * y[0]) / 100, round(100 * y[1]) / 100}
                 : (HwSpan){(double)NAN, (double)NAN};
}
