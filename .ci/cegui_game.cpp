// Loads a scheme, a font and a layout of a data folder with the real CEGUI, and draws the layout.
// Prints each error that CEGUI logs, and then each image that a window's property holds.

#include <cstdio>

#include <CEGUI/CEGUI.h>
#include <CEGUI/RendererModules/Null/Renderer.h>

using namespace CEGUI;

struct ErrorLog : Logger {
    void logEvent(const String& message, LoggingLevel level) override {
        if (level == Errors) std::printf("error\t%s\n", message.c_str());
    }
    void setLogFilename(const String&, bool) override {}
};

static void printImages(Window* window) {
    for (auto property = window->getPropertyIterator(); !property.isAtEnd(); ++property) {
        const Property* it = property.getCurrentValue();
        if (it->getDataType() == "Image" && it->isReadable() && !it->get(window).empty())
            std::printf("image\t%s\n", it->get(window).c_str());
    }
    for (size_t child = 0; child < window->getChildCount(); ++child) printImages(window->getChildAtIdx(child));
}

int main(int, char** arguments) {
    new ErrorLog;
    NullRenderer::bootstrapSystem().setDisplaySize(Sizef(1280, 720));
    System& system = System::getSingleton();
    auto* files = static_cast<DefaultResourceProvider*>(system.getResourceProvider());
    for (const char* group : {"imagesets", "fonts", "schemes", "looknfeel", "layouts", "xml_schemas"})
        files->setResourceGroupDirectory(group, String(arguments[1]) + "/" + group);
    ImageManager::setImagesetDefaultResourceGroup("imagesets");
    Font::setDefaultResourceGroup("fonts");
    Scheme::setDefaultResourceGroup("schemes");
    WidgetLookManager::setDefaultResourceGroup("looknfeel");
    WindowManager::setDefaultResourceGroup("layouts");
    if (system.getXMLParser()->isPropertyPresent("SchemaDefaultResourceGroup"))
        system.getXMLParser()->setProperty("SchemaDefaultResourceGroup", "xml_schemas");

    for (const char* scheme : {"Generic.scheme", (const char*)arguments[2]})
        SchemeManager::getSingleton().createFromFile(scheme);
    system.getDefaultGUIContext().setDefaultFont(&FontManager::getSingleton().createFromFile(arguments[3]));
    Window* root = WindowManager::getSingleton().loadLayoutFromFile(arguments[4]);
    system.getDefaultGUIContext().setRootWindow(root);
    system.renderAllGUIContexts();
    printImages(root);
}
