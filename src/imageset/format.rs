//! The CEGUI 0.7 and 0.8 formats: their elements, and how each spells an attribute.

/// The two spellings of the format. Master reads the same one as 0.8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// CEGUI 0.4 to 0.7: attributes start in upper case.
    V07,
    #[default]
    V08,
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::V07 => "CEGUI 0.7",
            Self::V08 => "CEGUI 0.8",
        })
    }
}

/// An attribute that some CEGUI reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name,
    XPos,
    YPos,
    Width,
    Height,
    XOffset,
    YOffset,
    AutoScaled,
    NativeHorzRes,
    NativeVertRes,
    Imagefile,
    ResourceGroup,
    Version,
    Texture,
    Type,
}

impl Key {
    pub const OF_SET: [Self; 8] = [
        Self::Name,
        Self::Imagefile,
        Self::ResourceGroup,
        Self::NativeHorzRes,
        Self::NativeVertRes,
        Self::AutoScaled,
        Self::Version,
        Self::Type,
    ];
    pub const OF_IMAGE: [Self; 12] = [
        Self::Name,
        Self::XPos,
        Self::YPos,
        Self::Width,
        Self::Height,
        Self::XOffset,
        Self::YOffset,
        Self::AutoScaled,
        Self::NativeHorzRes,
        Self::NativeVertRes,
        Self::Texture,
        Self::Type,
    ];

    pub fn spelled(self, format: Format) -> &'static str {
        let (old, new) = match self {
            Self::Name => ("Name", "name"),
            Self::XPos => ("XPos", "xPos"),
            Self::YPos => ("YPos", "yPos"),
            Self::Width => ("Width", "width"),
            Self::Height => ("Height", "height"),
            Self::XOffset => ("XOffset", "xOffset"),
            Self::YOffset => ("YOffset", "yOffset"),
            Self::AutoScaled => ("AutoScaled", "autoScaled"),
            Self::NativeHorzRes => ("NativeHorzRes", "nativeHorzRes"),
            Self::NativeVertRes => ("NativeVertRes", "nativeVertRes"),
            Self::Imagefile => ("Imagefile", "imagefile"),
            Self::ResourceGroup => ("ResourceGroup", "resourceGroup"),
            Self::Version => ("version", "version"),
            Self::Texture => ("texture", "texture"),
            Self::Type => ("type", "type"),
        };
        match format {
            Format::V07 => old,
            Format::V08 => new,
        }
    }

    /// The key among `keys` that `written` spells, in any letter case.
    pub fn meant_by(written: &str, keys: &[Self]) -> Option<Self> {
        let spells = |key: &Self| key.spelled(Format::V08).eq_ignore_ascii_case(written);
        keys.iter().copied().find(spells)
    }

    pub fn is_number(self) -> bool {
        use Key::*;
        matches!(
            self,
            XPos | YPos | Width | Height | XOffset | YOffset | NativeHorzRes | NativeVertRes
        )
    }
}

/// The two elements of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Element {
    Set,
    Image,
}

impl Element {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Set => &Key::OF_SET,
            Self::Image => &Key::OF_IMAGE,
        }
    }

    /// Whether that CEGUI reads `key` on this element.
    pub fn holds(self, key: Key, format: Format) -> bool {
        let came_with_08 = match key {
            Key::Version | Key::Texture | Key::Type => true,
            Key::AutoScaled | Key::NativeHorzRes | Key::NativeVertRes => self == Self::Image,
            _ => false,
        };
        format == Format::V08 || !came_with_08
    }
}
