# From a painting to a map, one file a step. Copy it, and change the painting and the options:
#
#     make PAINTING=mine.png SETTLE='--towns 120'
#
# Each step remembers its options, so a change runs only that step and those after it.

PAINTING = island.png
OUT      = out

IMPORT   =
SEALEVEL =
LAKES    =
ERODE    =
CLIMATE  =
RIVERS   =
SETTLE   =
HISTORY  =
YEARS    = 4000
DETAIL   =
RENDER   = --title "The Sundered Reach"

# An animation has a frame every STEP years. Without a legend, all are laid out alike.
STEP  = 50
FRAME = --style political --size 1280 --hide legend

# A sheet of the atlas.
SHEET = --radius 0

# The tools of this checkout come first, if it has been built.
export PATH := $(abspath ../build/bin):$(PATH)
SHELL       := /bin/bash
.SHELLFLAGS := -o pipefail -c

VIEWS  = relief height water terrain
METHODS = plates noise rivers altitude
THEMES = basins climate faiths infrastructure trade

all: $(OUT)/map.png $(OUT)/map.svg
views: $(VIEWS:%=$(OUT)/%-view.png)
gallery: $(patsubst %,$(OUT)/gallery/%.jpg,atlas ink political hex window plan $(THEMES) history timeline miles players plates) \
    $(METHODS:%=$(OUT)/gallery/generated-%.jpg)
snapshots: $(OUT)/snapshots/drawn
history: $(OUT)/history.png $(OUT)/timeline.png
miles: $(OUT)/miles.png
frames: $(patsubst %,$(OUT)/frames/%.png,$(shell seq -f %05g $(STEP) $(STEP) $(YEARS)))

$(OUT)/lakes.tif: $(PAINTING) $(OUT)/PAINTING.options $(OUT)/IMPORT.options $(OUT)/SEALEVEL.options $(OUT)/LAKES.options
	hw-import $< $(IMPORT) | hw-sealevel $(SEALEVEL) | hw-lakes $(LAKES) -o $@

$(OUT)/eroded.tif: $(OUT)/lakes.tif $(OUT)/ERODE.options
	hw-erode $< $(ERODE) -o $@

$(OUT)/rivers.tif: $(OUT)/eroded.tif $(OUT)/CLIMATE.options $(OUT)/RIVERS.options
	hw-climate $< $(CLIMATE) | hw-rivers $(RIVERS) -o $@

$(OUT)/world.tif: $(OUT)/rivers.tif $(OUT)/SETTLE.options
	hw-settle $< $(SETTLE) --sidecars $(OUT)/sidecars -o $@

$(OUT)/map.png $(OUT)/map.svg: $(OUT)/world.tif $(OUT)/RENDER.options
	hw-render $< $(RENDER) -o $@

$(OUT)/history.tif: $(OUT)/world.tif $(OUT)/HISTORY.options $(OUT)/YEARS.options
	hw-history $< --years $(YEARS) $(HISTORY) --sidecars $(OUT)/history -o $@

$(OUT)/history.png: $(OUT)/history.tif $(OUT)/RENDER.options
	hw-render $< $(RENDER) -o $@

$(OUT)/timeline.png: $(OUT)/history.tif $(OUT)/RENDER.options
	hw-render $< --timeline $(RENDER) -o $@

$(OUT)/frames/%.png: $(OUT)/history.tif $(OUT)/RENDER.options $(OUT)/FRAME.options
	mkdir -p $(@D)
	hw-render $< --year $* $(RENDER) $(FRAME) -o $@

$(OUT)/miles.png: $(OUT)/history.tif $(OUT)/DETAIL.options
	hw-detail $< $(DETAIL) --sidecars $(OUT)/miles | hw-render -o $@

# The hexes with land are known only once there is a world, so Make is called again.
atlas: $(OUT)/history.tif $(OUT)/SHEET.options
	$(MAKE) -f $(firstword $(MAKEFILE_LIST)) $$(sed -n 's|.*"hex":"\([0-9.]*\)".*|$(OUT)/atlas/\1.png|p' $(OUT)/history/hexes.geojson)

$(OUT)/atlas/%.png: $(OUT)/history.tif $(OUT)/SHEET.options
	mkdir -p $(@D)
	hw-detail $< --hex $* $(SHEET) --quiet --sidecars $@.notes | hw-render -o $@
	mv $@.notes/key.md $(@D)/$*.md
	rm -r $@.notes

$(OUT)/%-view.png: $(OUT)/rivers.tif
	hw-render $< --style $* -o $@

# The gallery: a style each, but for these. CITY is the name of the first city that has a plan.
CITY = $(shell grep -m1 '"plan"' $(OUT)/sidecars/towns.geojson | grep -o '"name":"[^"]*' | cut -d'"' -f4)
PICTURE = --style $* $(RENDER)
WIDTH = 1400
SHRINK = GDAL_PAM_ENABLED=NO gdal_translate -q -r lanczos -outsize $(WIDTH) 0 -co QUALITY=80
$(OUT)/gallery/hex.jpg: PICTURE = --style hex --window "$(CITY)" --across 640km
$(OUT)/gallery/window.jpg: PICTURE = --window "$(CITY)" --show contours
$(OUT)/gallery/plan.jpg: PICTURE = --plan "$(CITY)"
$(OUT)/gallery/plan.jpg $(OUT)/gallery/players.jpg $(OUT)/gallery/plates.jpg $(METHODS:%=$(OUT)/gallery/generated-%.jpg) $(THEMES:%=$(OUT)/gallery/%.jpg): WIDTH = 1000

$(OUT)/gallery/%.jpg: $(OUT)/world.tif $(OUT)/RENDER.options
	mkdir -p $(@D)
	hw-render $< $(PICTURE) -o $@.png
	$(SHRINK) $@.png $@
	rm $@.png

$(OUT)/generated-noise.png: SHAPE = --shape archipelago
$(OUT)/generated-%.png: | $(OUT)
	hw-map --method $* $(SHAPE) --seed 21 --size 1400 --hide legend,scale,credit,compass -o $@

$(OUT)/plates.png: | $(OUT)
	hw-generate --seed 21 | hw-render --style plates --size 1400 -o $@

$(OUT)/players.png: $(OUT)/history.tif
	hw-render $< --style hex --seen-from "$(CITY)" --eye 600m -o $@

$(patsubst %,$(OUT)/gallery/%.jpg,timeline miles players plates $(METHODS:%=generated-%)): $(OUT)/gallery/%.jpg: $(OUT)/%.png
	mkdir -p $(@D)
	$(SHRINK) $< $@

# Four years, each given its place in a mosaic.
$(OUT)/gallery/history.jpg: $(patsubst %,$(OUT)/frames/%.png,00500 01500 02700 04000)
	mkdir -p $(@D)
	set -- $^; for place in '0 2 1 1' '1 2 2 1' '0 1 1 0' '1 1 2 0'; do \
	    gdal_translate -q -of VRT -a_ullr $$place $$1 $$1.vrt || exit; shift; done
	gdalbuildvrt -q $@.vrt $(^:%=%.vrt)
	$(SHRINK) $@.vrt $@
	rm $@.vrt $(^:%=%.vrt)

# Erosion as it goes, in each working view: 00-relief.png to 11-terrain.png.
$(OUT)/snapshots/drawn: $(OUT)/lakes.tif $(OUT)/ERODE.options
	hw-erode $< $(ERODE) --snapshots $(@D) -o /dev/null
	for step in $(@D)/*.tif; do for view in $(VIEWS); do \
	    hw-render $$step --style $$view -o $${step%.tif}-$$view.png || exit; done; done
	touch $@

# Holds a variable's value, and is touched only when that changes.
$(OUT)/%.options: export VALUE = $($*)
$(OUT)/%.options: FORCE | $(OUT)
	@printenv VALUE | cmp -s - $@ || printenv VALUE >$@

$(OUT):
	mkdir -p $@

clean:
	rm -rf $(OUT)

.PHONY: all views gallery snapshots history miles atlas frames clean FORCE
.PRECIOUS: $(OUT)/%.options
