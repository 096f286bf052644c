// Loads a.font, a.looknfeel and a.anims with the real CEGUI, for tests/for_cegui.rs. Prints each error
// that CEGUI logs, the font's measures, the frame's images, and the image every quarter of a second.

#include <cstdio>

#include <CEGUI/CEGUI.h>
#include <CEGUI/RendererModules/Null/Renderer.h>

using namespace CEGUI;

struct ErrorLog : Logger {
    void logEvent(const String& message, LoggingLevel level) override {
        if (level <= Warnings) std::printf("error: %s\n", message.c_str());
    }
    void setLogFilename(const String&, bool) override {}
};

int main(int, char** arguments) {
    new ErrorLog;
    NullRenderer::bootstrapSystem();
    System& system = System::getSingleton();
    static_cast<DefaultResourceProvider*>(system.getResourceProvider())->setResourceGroupDirectory("schemas", arguments[1]);
    if (system.getXMLParser()->isPropertyPresent("SchemaDefaultResourceGroup"))
        system.getXMLParser()->setProperty("SchemaDefaultResourceGroup", "schemas");

    Font& font = FontManager::getSingleton().createFromFile("a.font");
    std::printf("baseline %g, height %g, advance %g\n", font.getBaseline(), font.getFontHeight(), font.getTextAdvance("Ag ."));

    WidgetLookManager::getSingleton().parseLookNFeelSpecificationFromFile("a.looknfeel");
    Window* window = WindowManager::getSingleton().createWindow("DefaultWindow");
    const ImagerySection& section = WidgetLookManager::getSingleton().getWidgetLook("Panel").getImagerySection("main");
    const FrameComponent frame = section.getFrameComponentIterator().getCurrentValue();
    const auto name = [&](FrameImageComponent part) { return frame.getImage(part, *window)->getName().c_str(); };
    std::printf("%s %s %s\n", name(FIC_LEFT_EDGE), name(FIC_BACKGROUND), name(FIC_RIGHT_EDGE));

    AnimationManager::getSingleton().loadAnimationsFromXML("a.anims");
    AnimationInstance* walk = AnimationManager::getSingleton().instantiateAnimation("Walk");
    window->addProperty(new PropertyDefinition<Image*>("Image", "", "", "", false, false, "", ""));
    walk->setTargetWindow(window);
    walk->start(false);
    for (float seconds : {0.125f, 0.25f, 0.25f, 0.25f}) {
        walk->step(seconds);
        std::printf("%s ", window->getProperty("Image").c_str());
    }
}
