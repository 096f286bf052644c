// Loads a skin that `atlasbox skin` wrote with the real CEGUI, and draws, clicks and types into
// each of its widgets. Prints each error that CEGUI logs, and each widget that does not answer.
//
//   cegui_clicks DATA_FOLDER SET FONT_FOLDER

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

static GUIContext& context() { return System::getSingleton().getDefaultGUIContext(); }
static void draw() { System::getSingleton().renderAllGUIContexts(); }

static Vector2f centre(Window* window) {
    const Rectf area = window->getUnclippedOuterRect().get();
    return Vector2f((area.left() + area.right()) / 2, (area.top() + area.bottom()) / 2);
}

static void drag(Vector2f from, float by) {
    context().injectMousePosition(from.d_x, from.d_y);
    draw();
    context().injectMouseButtonDown(LeftButton);
    draw();
    context().injectMousePosition(from.d_x + by, from.d_y + by);
    context().injectMouseButtonUp(LeftButton);
    draw();
}

static void click(Window* window) { drag(centre(window), 0); }

static bool has_fired;
static bool fire(const EventArgs&) { return has_fired = true; }

static bool fires(Window* window, const char* event, Window* clicked) {
    has_fired = false;
    window->subscribeEvent(event, &fire);
    click(clicked);
    return has_fired;
}

static bool scrolls(Scrollbar* bar) {
    bar->setDocumentSize(100);
    drag(centre(bar->getThumb()), 20);
    const float dragged = bar->getScrollPosition();
    // An arrow with no art has no size.
    const Sizef arrow = bar->getIncreaseButton()->getPixelSize();
    if (arrow.d_width * arrow.d_height == 0) return dragged > 0;
    click(bar->getIncreaseButton());
    return dragged > 0 && bar->getScrollPosition() > dragged;
}

static bool answers(Window* window, const String& set) {
    if (auto* it = dynamic_cast<FrameWindow*>(window)) {
        const Vector2f before = centre(it);
        drag(centre(it->getTitlebar()), 20);
        return centre(it) != before && fires(it, "CloseClicked", it->getCloseButton());
    }
    if (auto* it = dynamic_cast<ToggleButton*>(window)) return click(it), it->isSelected();
    if (dynamic_cast<PushButton*>(window)) return fires(window, "Clicked", window);
    if (auto* it = dynamic_cast<Editbox*>(window)) {
        click(it);
        it->setSelection(0, 4);
        draw();
        context().injectChar('x');
        return it->getText() == "x";
    }
    if (auto* it = dynamic_cast<Slider*>(window)) return drag(centre(it->getThumb()), 30), it->getCurrentValue() > 0;
    if (auto* it = dynamic_cast<Scrollbar*>(window)) return scrolls(it);
    if (auto* it = dynamic_cast<Listbox*>(window)) {
        for (int row = 0; row < 30; ++row) it->addItem(new ListboxTextItem("A row that is wider than the list"));
        return click(it), it->getSelectedCount() == 1 && it->getVertScrollbar()->isVisible();
    }
    if (auto* it = dynamic_cast<ItemListbox*>(window)) {
        for (int row = 0; row < 30; ++row) it->createChild(set + "/ListboxItem")->setText("Row");
        return click(it->getItemFromIndex(1)), it->getSelectedCount() == 1;
    }
    if (auto* it = dynamic_cast<ProgressBar*>(window)) it->setProgress(0.5);
    if (auto* it = dynamic_cast<Tooltip*>(window)) return it->show(), draw(), it->getTextSize().d_width > 30;
    click(window);
    return true;
}

int main(int, char** arguments) {
    new ErrorLog;
    NullRenderer::bootstrapSystem();
    System::getSingleton().notifyDisplaySizeChanged(Sizef(1280, 720));
    context().getMouseCursor().setConstraintArea(nullptr);
    const String set = arguments[2];
    auto* files = static_cast<DefaultResourceProvider*>(System::getSingleton().getResourceProvider());
    for (const char* group : {"imagesets", "schemes", "looknfeel"})
        files->setResourceGroupDirectory(group, String(arguments[1]) + "/" + group);
    files->setResourceGroupDirectory("fonts", arguments[3]);
    ImageManager::setImagesetDefaultResourceGroup("imagesets");
    WidgetLookManager::setDefaultResourceGroup("looknfeel");
    SchemeManager::getSingleton().createFromFile(set + ".scheme", "schemes");
    context().setDefaultFont(&FontManager::getSingleton().createFreeTypeFont("Font", 12, true, "DejaVuSans.ttf", "fonts"));
    context().setMouseButtonMultiClickTimeout(1e-9f);

    auto types = WindowFactoryManager::getSingleton().getFalagardMappingIterator();
    for (; !types.isAtEnd(); ++types) {
        const String type = types.getCurrentKey();
        Window* root = WindowManager::getSingleton().createWindow("DefaultWindow");
        context().setRootWindow(root);
        Window* window = root->createChild(type);
        const bool is_flat = type.find("Horizontal") != String::npos || type.find("Slider") != String::npos;
        window->setArea(UDim(0, 100), UDim(0, 100), UDim(0, type.find("Vertical") == String::npos ? 200 : 20), UDim(0, is_flat ? 20 : 150));
        window->setText("Text");
        std::printf("%s\t%s\n", answers(window, set) ? "works" : "silent", type.c_str());
        window->disable();
        draw();
    }
}
