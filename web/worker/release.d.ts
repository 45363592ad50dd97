/** Written by the server's `transport/site/worker.py`. Paths are from the site's root. */
declare const release: {
  /** The path that the site is mounted at: "" or "/spider". */
  base: string;
  /** The HTML that stands for every page. Its name is a hash of the whole release. */
  page: string;
  /** The templates of the pages' paths. */
  paths: string[];
  files: string[];
};
