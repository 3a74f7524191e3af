"""Renders a project with QGIS itself: qgis_picture.py PROJECT PICTURE WIDTH [ZOOM]. Prints what QGIS saw."""

import json
import os
import sys
from xml.etree import ElementTree

os.environ["QT_QPA_PLATFORM"] = "offscreen"
from qgis.core import QgsApplication, QgsExpressionContextUtils, QgsMapRendererSequentialJob, QgsMapSettings
from qgis.core import QgsProject, QgsRectangle, QgsVectorLayer
from qgis.PyQt.QtCore import QSize

path, picture, width, *zoom = sys.argv[1:]
application = QgsApplication([], False, "qgis-profile")
application.initQgis()
project = QgsProject.instance()
assert project.read(os.path.abspath(path))
extent = QgsRectangle(*[float(side.text) for side in ElementTree.parse(path).find("mapcanvas/extent")])
extent.scale(1 / float(zoom[0] if zoom else 1))
settings = QgsMapSettings()
settings.setLayers(project.layerTreeRoot().checkedLayers())
settings.setDestinationCrs(project.crs())
settings.setLabelingEngineSettings(project.labelingEngineSettings())
settings.setOutputSize(QSize(int(width), round(int(width) * extent.height() / extent.width())))
settings.setOutputDpi(96)
settings.setExtent(extent)
context = settings.expressionContext()
context.appendScope(QgsExpressionContextUtils.mapSettingsScope(settings))
settings.setExpressionContext(context)
job = QgsMapRendererSequentialJob(settings)
job.start()
job.waitForFinished()
job.renderedImage().save(picture, quality=80)
labels = job.takeLabelingResults()
towns = QgsVectorLayer(f"{path[:-4]}-qgis/world.gpkg|layername=towns")
seen = {
    "layers": {layer.name(): layer.isValid() and layer.crs() == project.crs() for layer in project.mapLayers().values()},
    "crs": project.crs().authid() or project.crs().toProj(),
    "ellipsoid": project.ellipsoid(),
    "labels": sorted({label.labelText for label in labels.labelsWithinRect(extent)}),
    "package_style": towns.isValid() and towns.renderer().type(),
}
print(json.dumps(seen), flush=True)
os._exit(0)  # QGIS can crash while Python tears it down
