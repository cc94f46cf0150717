name: Ada signs in
pageId: sign_in
steps:
  - _ref: _shared/sign-in-as-ada.yaml
