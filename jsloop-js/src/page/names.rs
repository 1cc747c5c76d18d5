//! The global names of a browser, and which of them show that a program needs one.

use super::{loading, nodes, tasks, window};
use crate::host::Globals::{Forwarded, Refused, Script, Unreadable};
use crate::host::On::Browser;
use crate::host::{Globals, Part, scripts};
use crate::node::typescript::{is_typescript, strip};
use crate::program::Program;
use crate::rewrite;

pub const PART: Part = Part {
    scripts: scripts![
        "callbacks",
        "clicks",
        "collections",
        "document",
        "element",
        "focus",
        "forms",
        "handlers",
        "html_element",
        "interfaces",
        "loading",
        "node",
        "observers",
        "scheduler",
        "selectors",
        "style",
        "tree",
        "ui_events",
        "window",
    ],
    natives: Some(|host| {
        [loading::natives, nodes::natives, tasks::natives, window::natives]
            .iter()
            .try_for_each(|add| add(host))
    }),
    globals: &[
        script(
            "window",
            "Window addEventListener alert confirm dispatchEvent postMessage prompt \
             removeEventListener reportError",
        ),
        script(
            "callbacks",
            "cancelAnimationFrame cancelIdleCallback requestAnimationFrame requestIdleCallback",
        ),
        script("scheduler", "Scheduler TaskController TaskSignal scheduler"),
        script(
            "ui_events",
            "ErrorEvent FocusEvent InputEvent KeyboardEvent MouseEvent PointerEvent \
             PromiseRejectionEvent SubmitEvent UIEvent",
        ),
        script("document", "Document HTMLDocument document"),
        script("node", "CharacterData Comment DocumentFragment DocumentType Node Text"),
        script("element", "Element"),
        script("html_element", "HTMLElement SVGElement"),
        script("collections", "DOMTokenList HTMLCollection NodeList"),
        script("observers", "MutationObserver MutationRecord"),
        script(
            "interfaces",
            "HTMLAnchorElement HTMLAreaElement HTMLAudioElement HTMLBRElement HTMLBaseElement \
             HTMLBodyElement HTMLButtonElement HTMLCanvasElement HTMLDListElement HTMLDataElement \
             HTMLDataListElement HTMLDetailsElement HTMLDialogElement HTMLDivElement \
             HTMLEmbedElement HTMLFieldSetElement HTMLFontElement HTMLFormElement HTMLHRElement \
             HTMLHeadElement HTMLHeadingElement HTMLHtmlElement HTMLIFrameElement \
             HTMLImageElement HTMLInputElement HTMLLIElement HTMLLabelElement HTMLLegendElement \
             HTMLLinkElement HTMLMapElement HTMLMenuElement HTMLMetaElement HTMLMeterElement \
             HTMLModElement HTMLOListElement HTMLObjectElement HTMLOptGroupElement \
             HTMLOptionElement HTMLOutputElement HTMLParagraphElement HTMLPictureElement \
             HTMLPreElement HTMLProgressElement HTMLQuoteElement HTMLScriptElement \
             HTMLSelectElement HTMLSlotElement HTMLSourceElement HTMLSpanElement HTMLStyleElement \
             HTMLTableCaptionElement HTMLTableCellElement HTMLTableColElement HTMLTableElement \
             HTMLTableRowElement HTMLTableSectionElement HTMLTemplateElement HTMLTextAreaElement \
             HTMLTimeElement HTMLTitleElement HTMLTrackElement HTMLUListElement \
             HTMLUnknownElement HTMLVideoElement Image Option",
        ),
        Forwarded {
            on: Browser,
            to: "window.properties",
            names: "event name onbeforeunload onblur onchange onclick onerror onfocus \
                onhashchange oninput oninvalid onkeydown onkeypress onkeyup onload onmessage \
                onmousedown onmouseup onpageshow onpointerdown onpointerup onpopstate \
                onrejectionhandled onreset onresize onscroll onsubmit ontoggle \
                onunhandledrejection onunload status",
        },
        Refused {
            on: Browser,
            names: "Animation AnimationEvent Audio AudioContext CSSStyleSheet ClipboardEvent \
                CompositionEvent DOMMatrix DOMParser DOMPoint DataTransfer EventSource \
                FileReader FontFace HashChangeEvent ImageData IntersectionObserver \
                KeyframeEffect MediaRecorder MediaSource MediaStream Notification Observable \
                OfflineAudioContext OffscreenCanvas Path2D PopStateEvent ProgressEvent \
                RTCPeerConnection Range ReportingObserver ResizeObserver ShadowRoot \
                SharedWorker SpeechSynthesisUtterance StorageEvent TransitionEvent Worker \
                XMLHttpRequest XMLSerializer blur close createImageBitmap focus \
                getComputedStyle getSelection matchMedia moveBy moveTo open print resizeBy \
                resizeTo scroll scrollBy scrollTo stop",
        },
        Unreadable {
            on: Browser,
            names: "Attr CSS CSSStyleDeclaration DOMRect DOMStringMap DragEvent \
                HTMLFormControlsCollection HTMLMediaElement HTMLOptionsCollection \
                IdleDeadline NamedNodeMap NodeFilter PageTransitionEvent RadioNodeList \
                SVGSVGElement Storage TaskPriorityChangeEvent Temporal ToggleEvent TouchEvent \
                WheelEvent caches cookieStore crossOriginIsolated customElements \
                devicePixelRatio frameElement history indexedDB innerHeight innerWidth \
                localStorage location navigation origin outerHeight outerWidth pageXOffset \
                pageYOffset screen screenLeft screenTop screenX screenY scrollX scrollY \
                sessionStorage speechSynthesis trustedTypes visualViewport",
        },
    ],
    ..Part::EMPTY
};

const fn script(script: &'static str, names: &'static str) -> Globals {
    Script { on: Browser, script, names }
}

/// The names by which the global object knows itself.
pub const WINDOW: [&str; 5] = ["window", "self", "top", "parent", "frames"];

/// Names that only a page has, and that nobody would use by accident.
const SIGNS_OF_A_PAGE: &str = "document window alert confirm prompt addEventListener postMessage \
    requestAnimationFrame requestIdleCallback scheduler TaskController MutationObserver \
    reportError localStorage sessionStorage XMLHttpRequest";
const SIGNS_OF_NODE: &str = "require process module exports global Buffer setImmediate __dirname";

/// The name which shows that a script plainly needs a page, such as `document`. A script that only
/// tests for the name, or that also uses one of Node's, does not.
pub fn needs_page(program: &Program) -> Option<String> {
    let signs = || SIGNS_OF_A_PAGE.split_whitespace();
    // This only spares most programs the parser's time.
    signs().find(|sign| program.source.contains(sign))?;
    let stripped = is_typescript(program.extension()).then(|| strip(&program.source).ok());
    let used = rewrite::survey(stripped.flatten().as_ref().unwrap_or(&program.source)).free_names;
    let is_used = |sign: &&str| used.iter().any(|name| name == sign);
    let needs_node = SIGNS_OF_NODE.split_whitespace().any(|sign| is_used(&sign));
    signs().find(is_used).filter(|_| !needs_node).map(str::to_owned)
}

/// Whether only a page has this name, and nobody would use it by accident.
pub(crate) fn is_sign_of_a_page(name: &str) -> bool {
    SIGNS_OF_A_PAGE.split_whitespace().any(|sign| sign == name)
}
