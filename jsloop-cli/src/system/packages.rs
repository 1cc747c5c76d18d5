//! Finding modules and packages on the real disk, by Node's rules.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use jsloop_js::disk::{Request, Unresolved};
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};

/// A resolver for `require` and one for `import`, which share what they have learnt of the disk.
#[derive(Default)]
pub struct Packages(OnceLock<[Resolver; 2]>);

impl Packages {
    pub fn resolve(&self, folder: &Path, name: &str, how: Request) -> Result<PathBuf, Unresolved> {
        let [for_require, for_import] = self.0.get_or_init(|| {
            let for_require = Resolver::new(options(Request::Require));
            let for_import = for_require.clone_with_options(options(Request::Import));
            [for_require, for_import]
        });
        let resolver = if how == Request::Require { for_require } else { for_import };
        let found = resolver.resolve(folder, name).or_else(|_| {
            // The program may have written the file since we last looked.
            resolver.clear_cache();
            resolver.resolve(folder, name)
        });
        found.map(|found| found.into_path_buf()).map_err(unresolved)
    }
}

fn options(how: Request) -> ResolveOptions {
    let is_import = how == Request::Import;
    let conditions = ["node", "module-sync", if is_import { "import" } else { "require" }];
    ResolveOptions {
        condition_names: conditions.map(String::from).into(),
        fully_specified: is_import,
        node_path: !is_import,
        ..ResolveOptions::default()
    }
}

fn unresolved(error: ResolveError) -> Unresolved {
    let (code, message) = match &error {
        ResolveError::NotFound(_) | ResolveError::Specifier(_) => return Unresolved::NotFound,
        ResolveError::PackagePathNotExported { subpath, package_json_path, .. } => (
            "ERR_PACKAGE_PATH_NOT_EXPORTED",
            format!(
                "Package subpath '{subpath}' is not defined by \"exports\" in {}",
                package_json_path.display()
            ),
        ),
        ResolveError::Json(cause) => (
            "ERR_INVALID_PACKAGE_CONFIG",
            format!("Invalid package config {}: {}", cause.path.display(), cause.message),
        ),
        ResolveError::PackageImportNotDefined(..) => {
            ("ERR_PACKAGE_IMPORT_NOT_DEFINED", error.to_string())
        }
        ResolveError::InvalidPackageTarget(..) => ("ERR_INVALID_PACKAGE_TARGET", error.to_string()),
        ResolveError::InvalidModuleSpecifier(..) => {
            ("ERR_INVALID_MODULE_SPECIFIER", error.to_string())
        }
        _ => ("ERR_INVALID_PACKAGE_CONFIG", error.to_string()),
    };
    Unresolved::Refused { code, message }
}
