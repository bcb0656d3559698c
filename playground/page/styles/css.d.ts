// esbuild gathers these imports into page.css.
declare module "*.css";
