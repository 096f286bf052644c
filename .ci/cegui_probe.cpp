// Loads an imageset with the real CEGUI, and prints each image that it then has:
// name, x, y, width, height, x offset, y offset, auto-scale mode, drawn width and drawn height,
// separated by tabs.

#include <cstdio>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// CEGUI has no getter for an image's rectangle on its texture.
#define protected public
#include <CEGUI/BasicImage.h>
#undef protected

#include <CEGUI/CEGUI.h>
#include <CEGUI/RendererModules/Null/Renderer.h>

using namespace CEGUI;

int main(int, char** arguments) {
    const auto text = [&](int index) { return String(reinterpret_cast<const utf8*>(arguments[index])); };
    new DefaultLogger;
    NullRenderer::bootstrapSystem();
    auto* files = static_cast<DefaultResourceProvider*>(System::getSingleton().getResourceProvider());
    files->setResourceGroupDirectory("imagesets", text(1));
    files->setResourceGroupDirectory("schemas", text(3));
    ImageManager::setImagesetDefaultResourceGroup("imagesets");
    XMLParser* parser = System::getSingleton().getXMLParser();
    if (parser->isPropertyPresent("SchemaDefaultResourceGroup"))
        parser->setProperty("SchemaDefaultResourceGroup", "schemas");

    ImageManager& images = ImageManager::getSingleton();
    images.loadImageset(text(2));
    for (auto entry = images.getIterator(); !entry.isAtEnd(); ++entry) {
        const auto& image = static_cast<const BasicImage&>(*entry.getCurrentValue().first);
        const Rectf& area = image.d_area;
        std::printf("%s\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%d\t%f\t%f\n", image.getName().c_str(),
                    area.left(), area.top(), area.getWidth(), area.getHeight(),
                    image.d_pixelOffset.d_x, image.d_pixelOffset.d_y, image.d_autoScaled,
                    image.getRenderedSize().d_width, image.getRenderedSize().d_height);
    }
}
