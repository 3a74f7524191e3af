#include "gis/degrees.h"

#include "geometry/box.h"
#include "geometry/world_hexes.h"
#include "gis/dataset.h"
#include "gis/scratch.h"
#include "terrain/climate.h"

#include <ogr_srs_api.h>

/* A mile map goes where it lay in its whole world, which is centred on (0, 0). */
static HwBox whole_plane(const HwWorld *world)
{
    HwPoint corner = hw_to_map(world, hw_world_hexes(world).origin);
    if (hw_world_has(world, HW_WINDOW) && corner.x < 0 && corner.y > 0) {
        return (HwBox){corner.x, corner.y, -corner.x, -corner.y};
    }
    const HwFrame *frame = &world->frame;
    return (HwBox){frame->west, frame->north, frame->west + frame->step_x * world->grid.width,
                   frame->north - frame->step_y * world->grid.height};
}

/* Parallels stay level, as the climate has them, and shapes are true along the middle one. */
static bool place_plane(HwDegrees *degrees, const HwWorld *world, HwReport *report, GError **error)
{
    HwSpan span = {0};
    if (!hw_recall_latitude(world, &span, error)) {
        return false;
    }
    HwBox plane = whole_plane(world);
    double height = plane.top - plane.bottom, half = MIN(height / HW_METRES_A_DEGREE / 2, 90);
    double middle = isnan(span.min) ? HW_USUAL_LATITUDE : (span.min + span.max) / 2;
    half = span.max > span.min ? (span.max - span.min) / 2 : half;
    middle = CLAMP(middle, half - 90, 90 - half);
    degrees->per_y = 2 * half / height;
    degrees->per_x = MIN(degrees->per_y / hw_cos(middle * HW_PI / 180),
                         180 / MAX(fabs(plane.left), fabs(plane.right)));
    degrees->latitude = middle - degrees->per_y * (plane.top + plane.bottom) / 2;
    hw_note(report,
            "the invented world is put between latitudes %.4g and %.4g; hw-climate --latitude "
            "moves it",
            middle - half, middle + half);
    return true;
}

static bool place_on_planet(HwDegrees *degrees, const HwWorld *world, GError **error)
{
    OGRSpatialReferenceH own = hw_world_srs(world, error);
    if (!own) {
        return false;
    }
    /* Another planet keeps its own degrees. */
    bool earth = fabs(OSRGetSemiMajor(own, NULL) / SRS_WGS84_SEMIMAJOR - 1) < 0.005;
    OGRSpatialReferenceH wanted =
        earth ? OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG) : OSRCloneGeogCS(own);
    OGRCoordinateTransformationH way = NULL;
    if (wanted) {
        OSRSetAxisMappingStrategy(wanted, OAMS_TRADITIONAL_GIS_ORDER);
        way = OCTNewCoordinateTransformation(own, wanted);
        OSRRelease(wanted);
    }
    OSRRelease(own);
    if (!way) {
        return hw_fail(error, "the world's CRS has no longitude and latitude; export a .gpkg");
    }
    g_auto(GStrv) options = HW_GDAL_OPTIONS("WRAPDATELINE=YES");
    degrees->transformer = OGR_GeomTransformer_Create(way, options);
    OCTDestroyCoordinateTransformation(way);
    return true;
}

bool hw_degrees_open(HwDegrees *degrees, const HwWorld *world, HwReport *report, GError **error)
{
    *degrees = (HwDegrees){.per_x = 1, .per_y = 1};
    hw_set_up_gdal();
    if (hw_is_invented_plane(world)) {
        return place_plane(degrees, world, report, error);
    }
    bool invented = world->record.painted || world->record.generated;
    return (world->crs.geographic &&
            (invented || world->grid.wraps || world->crs.epsg == HW_EPSG_LONGITUDE_LATITUDE)) ||
           place_on_planet(degrees, world, error);
}

void hw_degrees_clear(HwDegrees *degrees)
{
    OGR_GeomTransformer_Destroy(g_steal_pointer(&degrees->transformer));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the shape
static void move(OGRGeometryH shape, const HwDegrees *scale, double east)
{
    int parts = OGR_G_GetGeometryCount(shape);
    for (int i = 0; i < parts; i++) {
        move(OGR_G_GetGeometryRef(shape, i), scale, east);
    }
    for (int i = 0; parts == 0 && !OGR_G_IsEmpty(shape) && i < OGR_G_GetPointCount(shape); i++) {
        OGR_G_SetPoint_2D(shape, i, east + scale->per_x * OGR_G_GetX(shape, i),
                          scale->latitude + scale->per_y * OGR_G_GetY(shape, i));
    }
}

/* Adds the parts of `piece` that are of the collection's kind, and not mere touches. */
static void gather(OGRGeometryH collection, OGRGeometryH piece)
{
    bool several = OGR_G_GetGeometryType(piece) >= wkbMultiPoint;
    for (int i = 0; i < (several ? OGR_G_GetGeometryCount(piece) : 1); i++) {
        OGRGeometryH part = several ? OGR_G_GetGeometryRef(piece, i) : piece;
        if (!OGR_G_IsEmpty(part)) {
            (void)OGR_G_AddGeometry(collection, part);
        }
    }
}

/* Takes `shape`. */
static OGRGeometryH cut_to_planet(OGRGeometryH shape)
{
    static const HwDegrees unscaled = {.per_x = 1, .per_y = 1};
    OGREnvelope box;
    OGR_G_GetEnvelope(shape, &box);
    if (box.MinX >= -180 && box.MaxX <= 180 && box.MinY >= -90 && box.MaxY <= 90) {
        return shape;
    }
    if (OGR_G_GetGeometryType(shape) == wkbPoint) {
        OGR_G_SetPoint_2D(shape, 0, remainder(box.MinX, 360), CLAMP(box.MinY, -90, 90));
        return shape;
    }
    char outline[] = "POLYGON((-180 -90,180 -90,180 90,-180 90,-180 -90))", *text = outline;
    OGRGeometryH planet = NULL, pieces = OGR_G_CreateGeometry((
                                    OGRwkbGeometryType)(wkbMultiPoint + OGR_G_GetDimension(shape)));
    OGR_G_CreateFromWkt(&text, NULL, &planet);
    move(shape, &unscaled, -360);
    for (int turn = -1; turn <= 1 && pieces; turn++, move(shape, &unscaled, 360)) {
        OGRGeometryH piece = OGR_G_Intersection(shape, planet);
        if (piece) {
            gather(pieces, piece);
        }
        OGR_G_DestroyGeometry(piece ? piece : g_steal_pointer(&pieces));
    }
    OGR_G_DestroyGeometry(planet);
    OGR_G_DestroyGeometry(shape);
    /* Pieces that a seam had parted elsewhere, as at 0 on a map from 0 to 360, now touch. */
    if (pieces && OGR_G_GetDimension(pieces) == 2 && !OGR_G_IsValid(pieces)) {
        OGRGeometryH joined = OGR_G_UnionCascaded(pieces);
        OGR_G_DestroyGeometry(pieces);
        return joined;
    }
    return pieces;
}

OGRGeometryH hw_in_degrees(const HwDegrees *degrees, OGRGeometryH shape)
{
    OGRGeometryH moved = degrees->transformer
                             ? OGR_GeomTransformer_Transform(degrees->transformer, shape)
                             : OGR_G_Clone(shape);
    if (moved && !degrees->transformer) {
        move(moved, degrees, 0);
    }
    return moved ? cut_to_planet(moved) : NULL;
}
